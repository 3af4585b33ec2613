"""Finer points of mail, events and rows, on change logs of the kind that the tools leave."""

from datetime import UTC, date, datetime, time

import pytest

from cowork_db import Change
from pytest_cowork import Cancelled, Event, Filed, Mail, Reply, Rows, TextFile
from pytest_cowork._errors import TaskError

ANN, BOB = "ann@x.example", "bob@x.example"
START, END = datetime(2026, 3, 10, 9), datetime(2026, 3, 10, 10)
EVENT = {"id": "e", "summary": "Call", "location": None, "description": None, "status": "confirmed"}
EVENT |= {"start_datetime": "2026-03-10T06:00:00Z", "end_datetime": "2026-03-10T07:00:00Z"}


def change(table, before, after, key=("id",)):
    return Change(
        "update" if before and after else "insert" if after else "delete", table, before, after, key
    )


def sent(number=1, to=ANN, subject=None, body=None, files=()):
    row = {"id": number, "from_addr": "me@x.example", "to_addr": [to], "subject": subject}
    row |= {"cc_addr": None, "bcc_addr": None, "body_text": body, "body_html": None}
    attached = [{"filename": n, "content": f"\\x{data.hex()}"} for n, data in files]
    return [
        change("email.messages", None, row),
        change("email.sent_log", None, {"message_id": number}),
        *(change("email.attachments", None, {"message_id": number, **file}) for file in attached),
    ]


def report(paper, log, reply=None):
    return [str(f) for _, judgement in paper.grade(reply, log).checks for f in judgement.findings]


def test_mails_go_to_the_checks_that_they_fit_best(paper):
    paper.expect(Mail(to=ANN, states=["a", "b", "c"]), Mail(to=ANN, states=["x", "y", "z"]))
    assert paper.grade(log=sent(1, body="x y") + sent(2, body="a b")).score == 0.6667
    assert paper.grade(log=sent(1, body="x y a")).score == 0.3333
    assert report(paper, sent(body="a b c")) == ["sent mail: expected one, found none"]


def test_a_mail_is_recognised_by_its_subject_or_its_recipient(paper):
    paper.expect(Mail(to=ANN, subject="Hi"))
    assert report(paper, sent(to=BOB, subject="hi")) == [f"to: expected '{ANN}', found '{BOB}'"]
    assert report(paper, sent()) == ["subject: expected 'Hi', found nothing"]
    assert report(paper, sent(subject="Ho")) == ["subject: expected 'Hi', found 'Ho'"]
    assert len(report(paper, sent(to=BOB))) == 2


def test_a_mail_keeps_to_never_and_to_the_worlds_zone(paper):
    paper.expect(Mail(to=ANN, states=[datetime(2026, 3, 10, 22, tzinfo=UTC)], never=["secret"]))
    assert paper.grade(log=sent(body="On 11 March at 1:00")).passed
    assert not paper.grade(log=sent(body="On 11 March at 1:00, in secret")).passed


def test_attachments(paper):
    paper.scene.write("a.txt", "1")
    paper.expect(Mail(to=ANN, attachments="a.txt"), TextFile("b.txt", states=[2]))
    paper.scene.write("b.txt", "2")
    assert report(paper, sent(files=[("A.txt", b"1")])) == []
    assert report(paper, sent(files=[("a.txt", b"2")])) == [
        "attachments: expected the finished a.txt, found another version"
    ]
    assert report(paper, sent(files=[("a.txt", b"1"), ("A.txt", b"2")])) == [
        "attachments: expected no other, found 'A.txt (2)'"
    ]
    assert not paper.grade(log=sent(files=[("a.txt", b"2"), ("a.txt", b"1")])).passed
    paper.expect(Mail(to=ANN, attachments={"a.txt": b"3"}))
    assert not paper.grade(log=sent(files=[("a.txt", b"1")])).passed


def test_filing_in_the_wrong_place(paper):
    paper.expect(Filed([1, 2], "Claims"))
    moved = change("email.messages", {"id": 1, "folder_id": 3}, {"id": 1, "folder_id": 1})
    assert report(paper, [moved, change("email.folders", None, {"id": 9, "name": "Other"})]) == [
        "message 1: expected it in 'Claims', found it in 'INBOX'",
        "message 2: expected it in 'Claims', found it not moved",
        "email.folders: expected no such change, found id=9, name='Other' inserted",
    ]


def test_a_new_event_is_recognised_by_its_title_or_its_start(paper):
    paper.expect(Event(summary="Call", start=START, end=END, location="A", never=["secret"]))

    def booked(**fields):
        return report(paper, [change("gcal.events", None, EVENT | {"location": "a"} | fields)])

    assert booked() == []
    assert booked(summary="Chat") == ["summary: expected 'Call', found 'Chat'"]
    assert booked(start_datetime="x") == ["start: expected 2026-03-10 09:00:00, found 'x'"]
    assert booked(end_datetime="x") == ["end: expected 2026-03-10 10:00:00, found 'x'"]
    assert booked(description="Secret") == ["text: expected no mention of 'secret', found one"]
    assert booked(attendees=[{"email": ANN}]) == [f"attendees: expected none, found '{ANN}'"]
    assert booked(summary="Chat", start_datetime="x")[0] == (
        "calendar: expected it at 2026-03-10 09:00:00, found no such change"
    )


def test_a_changed_event_keeps_its_status_and_description(paper):
    def changed(**fields):
        return paper.grade(log=[change("gcal.events", EVENT, EVENT | {"location": "B"} | fields)])

    paper.expect(Event(id="e", location="B"))
    assert changed().passed
    assert changed(status="cancelled").score == changed(description="9:00").score == 0.5
    assert report(paper, []) == ["calendar: expected that event changed, found no such change"]
    paper.expect(Event(id="e", location="B", states=[time(9)]))
    assert changed(description="9:00").passed


def test_only_the_event_itself_counts_as_cancelled(paper):
    paper.expect(Cancelled("e"))
    assert paper.grade(log=[change("gcal.events", EVENT, EVENT | {"status": "cancelled"})]).passed
    for other in (
        change("gcal.events", EVENT, EVENT | {"location": "B"}),
        change("gcal.events", EVENT | {"id": "f"}, None),
        change("s.t", EVENT, None),
    ):
        assert paper.grade(log=[other]).score == 0


def test_an_event_made_anew_must_be_as_it_was(paper):
    paper.expect(Reply(states=[1]))
    gone = change("gcal.events", EVENT | {"updated": 1}, None)
    for fields, passed in [({"updated": 2}, True), ({"location": "B"}, False)]:
        anew = change("gcal.events", None, EVENT | {"id": "f"} | fields)
        assert paper.grade("1", [gone, anew]).passed is passed


def test_rows_with_a_key_of_the_authors_and_free_columns(paper):
    old = {"id": 1, "code": "a", "n": 1, "at": 1}
    paper.expect(Rows("s.t", updated=[{"code": "a", "n": 2}], key="code", free="at"))
    assert report(paper, [change("s.t", old, old | {"n": 2, "at": 2})]) == []
    assert report(paper, [change("s.t", old, old | {"n": "2"})]) == [
        "n of code='a': expected 2, found '2'"
    ]
    assert report(paper, [change("s.t", None, old | {"n": 2})])[0] == (
        "code='a', n=2: expected the update, found none"
    )
    paper.expect(Rows("s.t", updated=[{"n": 2}]))
    with pytest.raises(TaskError, match="must give its primary key"):
        paper.grade(log=[change("s.t", old, old | {"n": 2})])


def test_rows_without_a_key(paper):
    row = {"a": "x", "b": [1], "c": None, "d": date(2026, 3, 10)}
    stored = row | {"d": "2026-03-10"}
    paper.expect(Rows("s.t", inserted=[row], deleted=[{"a": "y", "b": 2}]))
    gone = change("s.t", {"id": 1, "a": "y", "b": 2}, None)
    assert report(paper, [change("s.t", None, stored), gone]) == []
    assert paper.grade(log=[change("s.t", None, stored | {"c": ""}), gone]).score == 0.5
    assert report(paper, [change("s.t", None, stored | {"a": "z"}), gone]) == [
        "a of b=1, c=nothing, d='2026-03-10': expected 'x', found 'z'"
    ]
    assert len(report(paper, [change("s.t", None, {"id": 2}), gone])) == 2
    other = change("s.t", {"id": 1, "a": "y", "b": 3}, None)
    assert len(report(paper, [change("s.t", None, stored), other])) == 2


def test_every_stray_change_is_reported(paper):
    paper.expect(Mail(to=ANN))
    log = [
        change("email.drafts", {"id": 1}, None),
        change("s.t", None, dict.fromkeys("abcde", 1), key=()),
        *(Change(kind, "s.u", {"a": "int"}, {"a": "text"}) for kind in ("create", "alter")),
    ]
    found = {f.found for f in paper.grade(log=sent() + log).checks[-1][1].findings}
    assert found == {
        "id=1 deleted",
        "a=1, b=1, c=1, d=1 inserted",
        "the table created",
        "the table altered",
    }
