from datetime import datetime, timedelta

import pytest

from pytest_cowork import Each, Event, Mail, Reply
from pytest_cowork._certify import fairness
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.prose import Facts

OWED = {"ann@x.example": 1250, "bob@x.example": 3475}
ANN, BOB = OWED


def register():
    return Each(Mail(to=who, states={"Owed": amount}) for who, amount in OWED.items())


@pytest.mark.parametrize(
    ("sent", "score", "message"),
    [
        (OWED, 1, None),
        ({ANN: 1250}, 2 / 3, f"Mail to {BOB}: sent mail: expected one, found none"),
        (OWED | {BOB: 1}, 1 / 2, f"Mail to {BOB}: Owed: expected 3475, found '1'"),
        (OWED | {f"{n}@x.example": 1 for n in range(4)}, 1 / 2, "found a mail to '0@x.example'"),
    ],
)
def test_mails_earn_f1(desk, sent, score, message):
    desk.expect(register())
    for who, amount in sent.items():
        desk.send(to=who, body=f"Owed: {amount}")
    verdict = desk.grade()
    assert verdict.score == pytest.approx(score, abs=1e-4)
    assert verdict.passed if message is None else message in verdict.explain()


def test_a_mail_serves_one_check_and_is_no_extra_to_another(desk):
    desk.expect(Each([Mail(to=ANN)]), Mail(to=ANN), Each([Mail(to=BOB)]))
    desk.send(to=ANN)
    desk.send(to=BOB)
    assert desk.grade().score == pytest.approx(2 / 3, abs=1e-4)
    desk.send(to=ANN)
    assert desk.grade().passed
    desk.send(to="eve@x.example")
    assert [round(each.score, 2) for _, each in desk.grade().checks] == [0.67, 1, 0.67, 1]


def test_events_earn_f1_and_harm_to_another_stays_collateral(desk):
    def times(day):
        start = datetime(2026, 4, day, 10, tzinfo=desk.scene.now.tzinfo)
        return {"start": start, "end": start + timedelta(hours=1)}

    def book(day):
        edges = {edge: {"dateTime": at.isoformat()} for edge, at in times(day).items()}
        return desk.call("google_calendar", "create_event", summary=f"Day {day}", **edges).json()

    other = book(9)
    desk.expect(Each(Event(summary=f"Day {day}", **times(day)) for day in (1, 2, 3)))
    for day in (1, 2, 7, 8):
        book(day)
    assert desk.grade().score == pytest.approx(4 / 7, abs=1e-4)
    desk.call("google_calendar", "update_event", eventId=other["id"], summary="Spoilt")
    assert desk.grade().score == pytest.approx(2 / 7, abs=1e-4)


def test_certification_sees_its_names_and_a_leak(paper):
    paper.expect(register())
    unnamed = fairness.unnamed(paper._key, {"the prompt": f"Tell {ANN} what is Owed"}, [])
    assert [name for _, name in unnamed] == [BOB]
    unnamed = fairness.unnamed(paper._key, {"the prompt": f"{ANN} and {BOB} have bowed"}, [])
    assert {name for _, name in unnamed} == {"Owed"}
    given = {"all": "1250 and 3475", "one": "1250", "a ledger": "1250, 3475, 8125, 9375"}
    assert [where for _, where in fairness.given_away(paper._key, given)] == ["all"]


@pytest.mark.parametrize(
    "checks", [[], Mail(to=ANN), [Reply(states=[1])], [Mail(to=ANN), Event(id="1")]]
)
def test_it_takes_a_list_of_one_kind(checks):
    with pytest.raises(TaskError, match="all Mail, Event or Post"):
        Each(checks)


def test_a_key_reads_again_only_the_text_that_is_new(desk, monkeypatch):
    """Certification grades hundreds of answers, each of which differs in one mail."""
    read, judge = [], Facts.judge
    monkeypatch.setattr(Facts, "judge", lambda *given: read.append(given[1]) or judge(*given))
    desk.expect(register())
    desk.send(to=ANN, body="Owed: 1250")
    assert not desk.grade().passed
    desk.send(to=BOB, body="Owed: 3475")
    assert desk.grade().passed
    assert read == ["Owed: 1250", "Owed: 3475"]
