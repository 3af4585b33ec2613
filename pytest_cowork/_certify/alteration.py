"""A solution's answer with one thing changed, and the verdict that this must get."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from cowork_db import Change
from pytest_cowork._grading.answer import Answer, InMemory

UNUSED_ID = 10**9


@dataclass(frozen=True)
class Alteration:
    """`place` is what a task's `ungraded` patterns match, such as `Out.xlsx/Sheet/Column`."""

    place: str
    what: str
    answer: Answer
    harmless: bool = False
    """Whether it is an equivalent answer, which must pass. If not it is damage, which must fail."""


@dataclass(frozen=True)
class Edit:
    """The same for one file's bytes or one text, before it is put back into the answer."""

    place: str
    what: str
    content: bytes | str
    harmless: bool = False

    @property
    def data(self) -> bytes:
        return self.content.encode() if isinstance(self.content, str) else self.content


def within(place: str, part: str) -> str:
    """The place of a part, or that of the whole if the part is empty."""
    return f"{place}/{part}".rstrip("/")


def with_file(answer: Answer, path: str, content: bytes | None) -> Answer:
    """Also in each mail that it was attached to, or a stale attachment would give damage away."""
    files = InMemory.copy_of(answer.files)
    old = files.pop(path, None)
    if content is None:
        return replace(answer, files=files)
    files[path] = content
    was = {"filename": PurePosixPath(path).name, "content": stored(old or b"")}
    log = [
        with_row(change, content=stored(content))
        if change.table == "email.attachments" and was.items() <= (change.after or {}).items()
        else change
        for change in answer.log
    ]
    return replace(answer, files=files, log=log)


def with_row(change: Change, **columns: object) -> Change:
    return replace(change, after=(change.after or {}) | columns)


def swapped(log: Sequence[Change], old: Change, *new: Change) -> list[Change]:
    """The log with one change replaced by none, one or several."""
    return [each for change in log for each in (new if change is old else [change])]


def stored(content: bytes) -> str:
    """Bytes as the change log has them."""
    return f"\\x{content.hex()}"


def spread(count: int, most: int) -> Iterator[int]:
    """Up to `most` indexes, evenly apart, with the first and the last among them."""
    return iter(
        dict.fromkeys(
            round(n * (count - 1) / max(1, most - 1)) for n in range(most if count else 0)
        )
    )
