"""All that an episode left behind, as the checks see it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, TypeVar

from cowork_db import Change, Row, net_changes
from cowork_servers._kit import ToolError
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.findings import Finding
from pytest_cowork._grading.products import traits_of
from pytest_cowork._grading.prose import Facts, Known
from pytest_cowork._grading.text import squash

_T = TypeVar("_T")


@dataclass(frozen=True)
class Start:
    """How things stood before the agent began."""

    now: datetime
    prompt: str
    files: Mapping[str, bytes]
    owner: str
    """The address of the mailbox and the calendar that the agent works with."""
    folders: Mapping[int, str]
    """The mailbox's folders by id."""
    colleagues: frozenset[str] = frozenset()
    """The addresses of those who work alongside, and may be written to."""


class Evidence:
    """What a check that is a plain function is given."""

    def __init__(self, start: Start, known: Known, answer: Answer) -> None:
        self._start, self._known, self._files, self._log = start, known, answer.files, answer.log
        self._undone, self._zone = answer.undone, start.now.tzinfo
        self._accepted: set[int] = set()
        self._accepted_files: dict[str, set[str | None]] = {}
        self._substitutes: dict[str, bytes] = {}
        self._file_checks: Sequence[Any] = ()
        self.reply = answer.reply or ""
        """The agent's final reply. Empty if it gave none."""
        self.changes: Sequence[Change] = material(net_changes(answer.log))
        """How the database differs from the start."""

    def read(self, path: str) -> bytes:
        """A file of the workspace, whatever the letter case of its name.

        If it is missing, too large or outside the workspace, the check fails with that reason.
        """
        return self._substitutes.get(path) or self._files.read(self._locate(path))

    def accept(self, *changed: Change | str) -> None:
        """Say that these changes, or the input files at these paths, are no collateral damage."""
        for each in changed:
            if isinstance(each, str):
                self._accept_file(each, None)
            else:
                self._accepted.add(id(each))

    def _accept_file(self, path: str, sheet: str | None) -> None:
        self._accepted_files.setdefault(file_identity(path), set()).add(sheet and squash(sheet))

    def _weigh(self, facts: Facts, text: str) -> list[Finding | None]:
        """Whether a text of this episode states the facts: a finding, or None, for each."""
        return self._known.weigh(facts, text, self._zone)

    def _parse(self, path: str, parser: Callable[[str, bytes, datetime], _T]) -> _T:
        parsed: _T = _parsed(parser, path, self.read(path), self._start.now)
        return parsed

    def _locate(self, path: str) -> str:
        if self._files.exists(path):
            return path
        alike = [name for name in self._files.names() if file_identity(name) == file_identity(path)]
        if len(alike) > 1:
            raise ToolError(f"{path} could be any of {', '.join(alike)}.")
        return alike[0] if alike else path


@lru_cache(maxsize=8)
def _parsed(parser: Callable[..., Any], path: str, data: bytes, now: datetime) -> Any:
    """A file is parsed once, however many checks look at it, or answers share it."""
    return parser(path, data, now)


def file_identity(path: str) -> str:
    return squash(str(PurePosixPath(path)))


def altered(change: Change) -> list[str]:
    """The columns that an update changed, less the incidental ones."""
    before, after = change.before or {}, change.after or {}
    incidental = traits_of(change.table).incidental
    return [c for c in after if c not in incidental and before.get(c) != after[c]]


def material(changes: list[Change]) -> list[Change]:
    """Without what changed only in passing, or was deleted and made again as it was."""
    kept = [change for change in changes if change.kind != "update" or altered(change)]
    kept = [change for change in kept if not _is_blank(change)]
    gone: dict[str, list[Change]] = defaultdict(list)
    for change in kept:
        if change.kind == "delete" and traits_of(change.table).reissued:
            gone[_essence(change.table, change.before)].append(change)
    undone = set()
    for change in kept:
        remade = change.kind == "insert" and traits_of(change.table).reissued
        if remade and (old := gone[_essence(change.table, change.after)]):
            undone |= {id(change), id(old.pop())}
    return [change for change in kept if id(change) not in undone]


def _is_blank(change: Change) -> bool:
    is_blank = traits_of(change.table).is_blank
    return is_blank is not None and all(map(is_blank, filter(None, (change.before, change.after))))


def _essence(table: str, row: Row | None) -> str:
    traits = traits_of(table)
    ignored = {*traits.reissued, *traits.incidental}
    return repr([table, *sorted(item for item in (row or {}).items() if item[0] not in ignored)])
