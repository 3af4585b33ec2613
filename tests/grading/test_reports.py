"""What a check tells the rest of the harness, and what a verdict tells its reader."""

from datetime import date, datetime

import pytest

from pytest_cowork import (
    Cancelled,
    DataFile,
    Document,
    Event,
    Filed,
    Mail,
    Moved,
    Reply,
    Rows,
    Sheet,
    TextFile,
)
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.findings import Comparison, Finding, Judgement, Verdict
from pytest_cowork._grading.values import show

ROWS, STATES = [{"N": 5, "M": 6, "Note": "x"}], [7, {"Held": ["a", "b"]}]
TABLE = {"columns": ["N", "Note"], "free": "Note"}
AT = datetime(2026, 3, 10, 9)


@pytest.mark.parametrize(
    ("make", "name", "names", "values"),
    [
        (lambda: Sheet("a", "S", ROWS, **TABLE), "Sheet a, sheet S", "a S N Note", [1, 5]),
        (lambda: DataFile("a", ROWS, **TABLE), "DataFile a", "a N Note", [1, 5]),
        (lambda: TextFile("a", states=STATES), "TextFile a", "a Held", [7, "a", "b"]),
        (lambda: Document("a", states=[7]), "Document a", "a", [7]),
        (
            lambda: Document("a", states=STATES, headings="H", under="U", table=ROWS, **TABLE),
            "Document a, under 'U'",
            "a H U N Note Held",
            [7, "a", "b", 1, 5],
        ),
        (lambda: Moved("a", "b"), "Moved b, from a", "b", []),
        (lambda: Reply(states=STATES), "Reply", "Held", [7, "a", "b"]),
        (lambda: Mail(to="a@x"), "Mail to a@x", "a@x", []),
        (
            lambda: Mail(
                to=["b@x", "a@x"], cc="c@x", subject="S", states=STATES, attachments="d/f"
            ),
            "Mail to a@x, b@x",
            "a@x b@x c@x S f Held",
            [7, "a", "b"],
        ),
        (lambda: Filed([1], "F"), "Filed in F", "F", []),
        (
            lambda: Event(
                summary="S", start=AT, end=AT, location="L", attendees="a@x", states=STATES
            ),
            "Event S",
            "S L a@x Held",
            ["S", AT, AT, "L", 7, "a", "b"],
        ),
        (lambda: Event(id="e", start=AT), "Event e", "", [None, AT, None, None]),
        (lambda: Cancelled("e"), "Cancelled event e", "", []),
        (lambda: Rows('s."T"', inserted=[{"a": 5, "b": [1]}]), "Rows of s.T", "", [1, 5]),
    ],
)
def test_a_check_has_a_name_and_lists_what_it_expects(make, name, names, values):
    check = make()
    assert repr(check) == f"<{name}>"
    assert (list(check._names()), list(check._values())) == (names.split(), values)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Document("a.docx", headings=["Only"]), "Document a.docx would pass any content"),
        (lambda: TextFile("a.txt", states=[]), "TextFile a.txt would pass any content"),
        (lambda: TextFile("../a.txt", states=[1]), "inside the workspace"),
        (lambda: TextFile("/a.txt", states=[1]), "inside the workspace"),
        (lambda: Reply(states=[]), "would pass any answer"),
        (lambda: Reply(states=[1], never="text"), "Put the text in brackets"),
        (lambda: Reply(states=[1], never=[""]), "cannot be looked for"),
        (lambda: Mail(to=[]), "at least one address"),
        (lambda: Event(start=AT), "needs `start` and `end`"),
        (lambda: Event(end=AT), "needs `start` and `end`"),
        (lambda: Rows("s.t"), "expects no change"),
    ],
)
def test_a_check_that_is_written_wrongly_is_refused(make, message):
    with pytest.raises(TaskError, match=message):
        make()


def test_a_verdict_in_words_and_as_json():
    wrong = Finding("A1", "1", "2")
    table = Comparison(
        ("N",), (*[(["1"], ["1"], [])] * 200, (["1"], ["2"], ["N"]), (None, ["3"], []))
    )
    checks = [("Many", Judgement(1 / 3, (wrong,) * 9, table)), ("Fine", Judgement(1))]
    verdict = Verdict(0.5, (*checks, ("Eight", Judgement(0, (wrong,) * 8))))
    lines = ["    A1: expected 1, found 2"] * 8
    assert verdict.explain().split("\n") == [
        "2 of 3 checks failed (score 0.50)",
        *("  Many", *lines, "    and 1 more"),
        *("  Eight", *lines),
    ]
    many, fine, _ = verdict.to_json()
    assert fine == {"check": "Fine", "passed": True, "score": 1, "findings": [], "table": None}
    assert (many["passed"], many["score"]) == (False, 0.3333)
    assert many["findings"] == [{"where": "A1", "expected": "1", "found": "2"}] * 9
    assert many["table"] == {
        "columns": ("N",),
        "total": 202,
        "rows": [
            *[{"expected": ["1"], "found": ["1"], "wrong": []}] * 198,
            {"expected": ["1"], "found": ["2"], "wrong": ["N"]},
            {"expected": None, "found": ["3"], "wrong": []},
        ],
    }


def test_values_in_messages():
    values = [None, "", [], "x" * 80, "x" * 81, AT, date(2026, 3, 10), ("a", 1)]
    assert list(map(show, values)) == [
        *("nothing", "nothing", "none", f"'{'x' * 80}'", f"'{'x' * 80}…'"),
        *("2026-03-10 09:00:00", "2026-03-10", "'a', 1"),
    ]
