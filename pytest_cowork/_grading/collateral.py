"""The check that every task has: nothing changed that no other check accounts for."""

from collections.abc import Iterator

from cowork_db import Change
from cowork_servers._kit import ToolError
from pytest_cowork._grading.evidence import Evidence, altered, file_identity
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.mail import sent_mail
from pytest_cowork._grading.products import SCRATCH_FILES, is_scratch, leftovers
from pytest_cowork._grading.standing import row_of
from pytest_cowork._grading.tables import describe
from pytest_cowork._grading.text import squash

NAME = "Nothing else changed"

MAIL_OWNER = {
    "email.messages": "id",
    "email.sent_log": "message_id",
    "email.attachments": "message_id",
}
_RECOGNISED_BY = ("subject", "summary", "name", "filename", "text")
_VERBS = {"insert": "inserted", "delete": "deleted", "create": "created", "drop": "dropped"}


def judge_collateral(evidence: Evidence) -> Judgement:
    """To be called after every other check, which has by then accepted what it accounts for."""
    evidence.accept(*SCRATCH_FILES, *leftovers(evidence.changes))
    undone = (Finding(f"the work of {who}", "it to stand", "it undone") for who in evidence._undone)
    findings = (*undone, *_mail(evidence), *_rows(evidence), *_files(evidence))
    return Judgement(0 if findings else 1, findings)


def _mail(evidence: Evidence) -> Iterator[Finding]:
    for mail in sent_mail(evidence._log):
        if id(mail.row) not in evidence._accepted and not mail.is_among(evidence._start.colleagues):
            yield Finding("sent mail", "no other", str(mail))


def _rows(evidence: Evidence) -> Iterator[Finding]:
    # Sent mail is judged as mail, and a deleted message stands for the rows that went with it.
    told = {mail.row["id"] for mail in sent_mail(evidence._log)}
    gone = {c.before["id"] for c in evidence.changes if _is_deleted_mail(c) and c.before}
    for change in evidence.changes:
        mail = row_of(change).get(MAIL_OWNER.get(change.table, ""))
        if mail in told or (mail in gone and not _is_deleted_mail(change)):
            continue
        if not is_scratch(change) and id(change) not in evidence._accepted:
            yield Finding(change.table, "no such change", _what(change))


def _is_deleted_mail(change: Change) -> bool:
    return (change.table, change.kind) == ("email.messages", "delete")


def _what(change: Change) -> str:
    if change.kind in ("create", "alter", "drop"):
        return f"the table {_VERBS.get(change.kind, 'altered')}"
    row = row_of(change)
    which = describe(
        row, [*(change.key or list(row)[:4]), *(c for c in _RECOGNISED_BY if c in row)]
    )
    if change.before and change.after:
        columns = altered(change)
        return (
            f"{which} changed from {describe(change.before, columns)} to {describe(row, columns)}"
        )
    return f"{which} {_VERBS[change.kind]}"


def _files(evidence: Evidence) -> Iterator[Finding]:
    for path, original in evidence._start.files.items():
        accepted = evidence._accepted_files.get(file_identity(path), set())
        if None in accepted:
            continue
        try:
            current = evidence._files.read(path)
            if current != original:
                for how in _differences(path, original, current, accepted, evidence):
                    yield Finding(path, "the input file as it was", how)
        except ToolError as error:
            yield Finding(path, "the input file as it was", f"that {error}")


def _differences(
    path: str, original: bytes, current: bytes, graded: set[str | None], evidence: Evidence
) -> Iterator[str]:
    """An Office file that was saved again with the same content has not changed."""
    if path.casefold().endswith(".xlsx"):
        from pytest_cowork._grading.workbooks import read_entries

        before, after = read_entries(path, original), read_entries(path, current)
        for sheet in before | after:
            if squash(sheet) not in graded and before.get(sheet) != after.get(sheet):
                how = "changed" if sheet in before and sheet in after else "added or removed"
                yield f"the sheet {sheet!r} {how}"
    elif path.casefold().endswith(".pptx"):
        from pytest_cowork._grading.slides import stray_changes

        yield from stray_changes(path, original, current, graded, evidence)
    elif path.casefold().endswith(".docx"):
        from pytest_cowork._grading.documents import read_document

        now = evidence._start.now
        if read_document(path, original, now) != read_document(path, current, now):
            yield "it changed"
    else:
        yield "it changed"
