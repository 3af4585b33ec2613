"""The checks of mail: what was sent, and what was filed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.utils import getaddresses
from functools import lru_cache, partial
from pathlib import PurePosixPath
from typing import Self

from cowork_db import Change, Row
from cowork_servers._kit import ToolError
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import Check, SingleCheck, assign
from pytest_cowork._grading.evidence import Evidence, altered, file_identity
from pytest_cowork._grading.findings import Absence, Finding, Judgement
from pytest_cowork._grading.html import visible_text
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.tables import Names, names
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Value, show

# Where the text that the mail server adds to a reply or a forward begins.
_QUOTATION = re.compile(
    r"^(?:On [^\n]* wrote:\n(?:>[^\n]*(?:\n|\Z))*\Z|-{10} Forwarded message -{10}$)", re.MULTILINE
)


@dataclass(frozen=True, eq=False)
class Sent:
    """A mail as it left. Deleting or moving it afterwards does not call it back."""

    row: Row
    attachments: dict[str, bytes]

    def __str__(self) -> str:
        return f"a mail to {show(sorted(self.addresses('to')))} about {show(self.row['subject'])}"

    @property
    def own_words(self) -> str:
        return _QUOTATION.split(self.row["body_text"] or "", maxsplit=1)[0]

    def addresses(self, field: str) -> set[str]:
        return addresses(self.row[f"{field}_addr"] or ())

    def is_among(self, people: frozenset[str]) -> bool:
        """Whether it went to nobody else."""
        return all(self.addresses(field) <= people for field in ("to", "cc", "bcc"))


def sent_mail(log: Sequence[Change]) -> list[Sent]:
    """Every mail sent during the episode."""

    def inserted(table: str) -> list[Row]:
        chosen = (c for c in log if (c.table, c.kind) == (f"email.{table}", "insert"))
        return [change.after for change in chosen if change.after]

    files: dict[int, dict[str, bytes]] = {row["message_id"]: {} for row in inserted("sent_log")}
    for row in inserted("attachments"):
        content = bytes.fromhex((row["content"] or "").removeprefix("\\x"))
        attached, name = files.get(row["message_id"], {}), row["filename"]
        # A second file of the same name must not hide the first.
        doubled = squash(name) in map(squash, attached)
        attached[f"{name} ({len(attached) + 1})" if doubled else name] = content
    return [Sent(row, files[row["id"]]) for row in inserted("messages") if row["id"] in files]


class Mail(Check):
    """One mail was sent to exactly these people, with these facts and exactly these attachments.

    Facts count only in the agent's own words, not in a quoted original. An attachment is named by
    its path in the workspace, or mapped from its name to the bytes that it must hold.
    """

    def __init__(
        self,
        *,
        to: Names,
        subject: str | None = None,
        states: States = (),
        never: Iterable[Value] = (),
        cc: Names = (),
        bcc: Names = (),
        attachments: Names | Mapping[str, bytes] = (),
    ) -> None:
        self._people = {"to": addresses(to), "cc": addresses(cc), "bcc": addresses(bcc)}
        self._subject = subject
        self._attachments: Mapping[str, bytes | None] = (
            attachments if isinstance(attachments, Mapping) else dict.fromkeys(names(attachments))
        )
        self._facts = Facts(states, never)
        if not self._people["to"]:
            raise TaskError("Mail needs at least one address in `to`.")
        self._name = f"Mail to {', '.join(sorted(self._people['to']))}"

    def _values(self) -> list[Value]:
        return self._facts.values()

    def _names(self) -> list[str]:
        people = [address for field in self._people.values() for address in sorted(field)]
        files = [PurePosixPath(path).name for path in self._attachments]
        return [*people, *filter(None, [self._subject]), *files, *self._facts.labelled]

    @classmethod
    def _judge_all(cls, checks: Sequence[Self], evidence: Evidence) -> list[Judgement]:
        mails = sent_mail(evidence._log)
        given = assign(checks, mails, lambda check, mail: check._compare(mail, evidence))
        evidence._accepted |= {id(mail.row) for mail, _ in given.values()}
        return [
            given[at][1] if at in given else Absence.of([Finding("sent mail", "one", "none")])
            for at in range(len(checks))
        ]

    def _compare(self, mail: Sent, evidence: Evidence) -> Judgement | None:
        subject = mail.row["subject"] or ""
        titled = self._subject is not None and squash(subject) == squash(self._subject)
        if not titled and not self._people["to"] & mail.addresses("to"):
            return None
        people = self._people | {"from": addresses(evidence._start.owner) or mail.addresses("from")}
        misdirected = [
            Finding(field, show(sorted(wanted)), show(sorted(mail.addresses(field))))
            for field, wanted in people.items()
            if mail.addresses(field) != wanted
        ]
        parts = [*self._body(mail, evidence), *self._files(mail, evidence)]
        if self._subject is not None:
            parts.append(None if titled else Finding("subject", show(self._subject), show(subject)))
        content = Judgement.of(parts)
        return Judgement(0 if misdirected else content.score, (*misdirected, *content.findings))

    def _body(self, mail: Sent, evidence: Evidence) -> list[Finding | None]:
        """A reader sees the HTML if there is any. The plain text must not say otherwise."""
        judge = partial(evidence._weigh, self._facts)
        plain, markup = mail.own_words, mail.row["body_html"]
        if not markup or not (html := visible_text(markup)).strip():
            return judge(plain)
        return max(judge(html), judge(f"{html}\n\0\n{plain}"), key=lambda r: sum(map(bool, r)))

    def _files(self, mail: Sent, evidence: Evidence) -> list[Finding | None]:
        attached = {squash(name): name for name in mail.attachments}
        results: list[Finding | None] = []
        for path, content in self._attachments.items():
            if (name := attached.pop(squash(PurePosixPath(path).name), None)) is None:
                results.append(Finding("attachments", show(path), show(list(mail.attachments))))
            elif mail.attachments[name] != content and (
                content is not None or not _is_copy(path, mail.attachments[name], evidence)
            ):
                results.append(Finding("attachments", f"the finished {path}", "another version"))
            else:
                results.append(None)
        return results + [Finding("attachments", "no other", show(n)) for n in attached.values()]


class Filed(SingleCheck):
    """These messages were moved to the folder, which the agent may have had to create."""

    def __init__(self, messages: Iterable[int], folder: str) -> None:
        self._messages, self._folder = list(messages), folder
        self._name = f"Filed in {folder}"

    def _names(self) -> list[str]:
        return [self._folder]

    def _judge(self, evidence: Evidence) -> Judgement:
        folders = dict(evidence._start.folders)
        for change in evidence.changes:
            if change.table == "email.folders" and change.after and change.kind == "insert":
                folders[change.after["id"]] = change.after["name"]
                if squash(change.after["name"]) == squash(self._folder):
                    evidence.accept(change)
        places = {}
        for change in evidence.changes:
            moved = change.table == "email.messages" and altered(change) == ["folder_id"]
            if moved and change.after and change.after["id"] in self._messages:
                places[change.after["id"]] = folders.get(change.after["folder_id"], "")
                evidence.accept(change)
        return Judgement.of(
            None
            if squash(places.get(message, "")) == squash(self._folder)
            else Finding(
                f"message {message}",
                f"it in {self._folder!r}",
                f"it in {places[message]!r}" if message in places else "it not moved",
            )
            for message in self._messages
        )


def addresses(given: Names) -> set[str]:
    """Bare and in lower case, whether or not they came as `Name <address>`."""
    return {*_bare(names(given))}


@lru_cache(maxsize=256)
def _bare(given: tuple[str, ...]) -> frozenset[str]:
    """Parsing is slow, and every check looks at the addresses of every mail."""
    return frozenset(address.casefold() for _, address in getaddresses(given) if address)


def _is_copy(path: str, content: bytes, evidence: Evidence) -> bool:
    """Whether an attachment is the workspace's file, or an earlier save that is just as right."""
    with suppress(ToolError):
        if content == evidence.read(path):
            return True
    checks = [c for c in evidence._file_checks if file_identity(c._path) == file_identity(path)]
    evidence._substitutes = {check._path: content for check in checks}
    try:
        return bool(checks and content) and not any(c._attempt(evidence).findings for c in checks)
    finally:
        evidence._substitutes = {}
