"""Alterations of the mail that a solution sent."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cowork_db import Change, Row
from pytest_cowork._certify import cells
from pytest_cowork._certify.alteration import (
    UNUSED_ID,
    Alteration,
    stored,
    swapped,
    with_row,
    within,
)
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.collateral import MAIL_OWNER
from pytest_cowork._grading.mail import Sent, sent_mail
from pytest_cowork._grading.standing import row_of

STRANGER = "stranger@elsewhere.example"


def mail_alterations(answer: Answer, owner: str) -> Iterator[Alteration]:
    mails = sent_mail(answer.log)
    for mail in mails:
        place = f"mail/{mail.row['subject']}"
        for part, what, log, harmless in _variations(mail, answer.log):
            yield Alteration(within(place, part), what, replace(answer, log=log), harmless)
    if len(mails) > 1:
        first = belonging(answer.log, mails[0].row["id"])
        log = [*(change for change in answer.log if change not in first), *first]
        yield Alteration("mail", "sent in another order", replace(answer, log=log), True)
    unrelated: Row = dict.fromkeys(["cc_addr", "bcc_addr", "body_html"])
    unrelated |= {"id": UNUSED_ID, "from_addr": owner, "to_addr": [STRANGER]}
    unrelated |= {"subject": "Lunch", "body_text": "Shall we?"}
    sending = [_insert("messages", unrelated), _insert("sent_log", {"message_id": UNUSED_ID})]
    yield Alteration(
        "collateral", "an unrelated mail sent", replace(answer, log=[*answer.log, *sending])
    )


def belonging(log: Sequence[Change], number: int) -> list[Change]:
    """The changes that make up one message."""
    return [c for c in log if row_of(c).get(MAIL_OWNER.get(c.table, "")) == number]


def _variations(mail: Sent, log: Sequence[Change]) -> Iterator[tuple[str, str, list[Change], bool]]:
    own = belonging(log, mail.row["id"])
    [message] = [change for change in own if change.after is mail.row]
    yield "", "not sent", [change for change in log if change not in own], False
    copies = [with_row(change, **{MAIL_OWNER[change.table]: UNUSED_ID}) for change in own]
    yield "", "sent twice", [*log, *copies], False
    for part, what, columns, harmless in _fields(mail):
        yield part, what, swapped(log, message, with_row(message, **columns)), harmless
    for file in (change for change in own if change.table == "email.attachments"):
        name = (file.after or {})["filename"]
        yield "attachments", f"{name} missing", swapped(log, file), False
        emptied = with_row(file, content=stored(b"\0"))
        yield "attachments", f"{name} with other content", swapped(log, file, emptied), False
    extra = {"message_id": mail.row["id"], "filename": "private.txt", "content": stored(b"1")}
    yield "attachments", "one more", [*log, _insert("attachments", extra)], False


def _fields(mail: Sent) -> Iterator[tuple[str, str, Row, bool]]:
    row = mail.row
    for field in ("to", "cc", "bcc"):
        people = list(row[column := f"{field}_addr"] or ())
        yield field, "an extra recipient", {column: [*people, STRANGER]}, False
        if people:
            yield field, f"{people[0]} replaced", {column: [STRANGER, *people[1:]]}, False
            yield field, f"{people[-1]} left out", {column: people[:-1]}, False
            yield field, "other order and case", {column: [p.upper() for p in people[::-1]]}, True
    subject = row["subject"] or ""
    yield "subject", "changed", {"subject": cells.changed(subject)}, False
    yield "subject", "other case and spaces", {"subject": f" {subject.swapcase()} "}, True
    words = mail.own_words
    quoted = (row["body_text"] or "")[len(words) :]
    for what, text in damaged_texts(words):
        yield "body", what, {"body_text": f"{text}\n{quoted}", "body_html": None}, False
    for what, text in equivalent_texts(words, greeting=True):
        yield "body", what, {"body_text": f"{text}\n{quoted}"}, True


def _insert(table: str, row: Row) -> Change:
    return Change("insert", f"email.{table}", None, row)
