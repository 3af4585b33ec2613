"""Rules that each kind of check must apply for itself, and the arithmetic of the score."""

from datetime import UTC, datetime

import pytest

from cowork_db import Change
from pytest_cowork import (
    DataFile,
    Document,
    Event,
    Mail,
    OnlineSheet,
    Reply,
    Rows,
    Sheet,
    Slides,
    TextFile,
)
from pytest_cowork._grading.answer import InMemory
from tests.grading.test_logs import ANN, END, EVENT, START, change, sent

SIX_UTC = datetime(2026, 3, 10, 6, tzinfo=UTC)


def in_file(name, build):
    def grade(paper, content):
        paper.scene.write(name, build(paper.scene, content))
        return paper.grade()

    return grade


def in_event(paper, text):
    return paper.grade(log=[change("gcal.events", None, EVENT | {"description": text})])


PROSE = {
    "reply": (lambda s: Reply(states=s), lambda paper, text: paper.grade(text)),
    "mail": (lambda s: Mail(to=ANN, states=s), lambda p, text: p.grade(log=sent(body=text))),
    "event": (lambda s: Event(start=START, end=END, states=s), in_event),
    "text": (lambda s: TextFile("a.txt", states=s), in_file("a.txt", lambda _, text: text)),
    "document": (
        lambda s: Document("a.docx", states=s),
        in_file("a.docx", lambda scene, text: scene.document([text])),
    ),
}
TABLES = {
    "csv": (lambda r: DataFile("a.csv", r), in_file("a.csv", lambda scene, r: scene.csv(r))),
    "sheet": (
        lambda r: Sheet("a.xlsx", "S", r),
        in_file("a.xlsx", lambda scene, rows: scene.workbook({"S": rows})),
    ),
    "document": (
        lambda r: Document("a.docx", table=r),
        in_file("a.docx", lambda scene, rows: scene.document([rows])),
    ),
    "rows": (
        lambda r: Rows("s.t", inserted=r),
        lambda paper, rows: paper.grade(log=[change("s.t", None, row, ()) for row in rows]),
    ),
}


@pytest.mark.parametrize(("check", "grade"), PROSE.values(), ids=PROSE)
def test_a_time_in_prose_is_in_the_worlds_zone(paper, check, grade):
    paper.expect(check([SIX_UTC]))
    assert grade(paper, "We meet on 2026-03-10 at 09:00.").passed
    assert not grade(paper, "We meet on 2026-03-10 at 06:00.").passed


@pytest.mark.parametrize(("check", "grade"), TABLES.values(), ids=TABLES)
def test_a_time_in_a_table_is_in_the_worlds_zone(paper, check, grade):
    paper.expect(check([{"at": SIX_UTC}]))
    assert grade(paper, [{"at": "2026-03-10 09:00"}]).passed
    assert not grade(paper, [{"at": "2026-03-10 06:00"}]).passed


@pytest.mark.parametrize(("check", "grade"), PROSE.values(), ids=PROSE)
def test_figures_of_the_prompt_are_no_guesses(paper, check, grade):
    text = "It is 500, against limits of 410 in May, 420 in June and 430 in July."
    paper.expect(check([500]), prompt="The limits are 410, 420 and 430.")
    assert grade(paper, text).passed
    paper.expect(check([500]), prompt="There are limits.")
    assert "among other candidates: '410', '420', '430'" in grade(paper, text).explain()


@pytest.mark.parametrize("kind", ["text", "document"])
def test_an_input_file_whose_prose_is_graded_may_change(paper, kind):
    check, grade = PROSE[kind]
    paper.expect(check([7]))
    grade(paper, "To be filled in")
    paper.expect(check([7]))
    assert grade(paper, "It is 7").passed


@pytest.mark.parametrize("kind", ["csv", "sheet", "document"])
def test_an_input_file_whose_table_is_graded_may_change(paper, kind):
    check, grade = TABLES[kind]
    paper.expect(check([{"n": 7}]))
    grade(paper, [{"n": 1}])
    paper.expect(check([{"n": 7}]))
    assert grade(paper, [{"n": 7}]).passed


def test_a_check_earns_what_it_gains_on_the_untouched_files(paper):
    rows = [{"n": n} for n in range(1, 5)]
    check, grade = TABLES["csv"]
    paper.scene.write("a.csv", "n\n1\n2\n8\n9\n")
    paper.expect(check(rows))
    assert grade(paper, [*rows[:3], {"n": 9}]).score == 0.5
    assert grade(paper, [rows[0], {"n": 7}, {"n": 8}, {"n": 9}]).score == 0


def test_a_failure_never_rounds_up_to_a_full_score(paper):
    check, grade = TABLES["csv"]
    rows = [{"n": f"r{n}"} for n in range(11_000)]
    paper.expect(check(rows))
    assert grade(paper, rows[1:]).score == 0.9999


def test_a_later_check_leaves_accepted_what_an_earlier_one_accepted(paper):
    paper.expect(Event(start=START, end=END), Mail(to=ANN), Rows("s.t", inserted=[{"id": 1}]))
    log = [change("gcal.events", None, EVENT), *sent(), change("s.t", None, {"id": 1})]
    assert paper.grade(log=log).passed


def test_a_time_without_a_zone_is_stated_as_it_is(paper):
    paper.expect(Reply(states=[START]))
    assert paper.grade("On 2026-03-10 at 09:00").passed


def test_files_in_memory_exist_as_files_on_disk_do():
    files = InMemory({"a": b""})
    assert (files.exists("a"), files.exists("b")) == (True, False)


def test_only_a_table_that_must_be_made_needs_its_names_told(desk):
    new = Rows('sf_data."SALES_DW__PUBLIC__NEW.1"', inserted=[{"A": 1}, {"A": 2, "B": 3}])
    old = Rows("gcal.events", inserted=[{"summary": "x"}])
    desk.expect(new, old)
    assert (new._names(), old._names()) == (["NEW.1", "A", "B"], [])


def test_a_row_earns_for_each_column_that_is_right(paper):
    wanted = [{"id": 1, "a": 1, "b": 1}, {"id": 2, "a": 2, "b": 2}]
    paper.expect(Rows("s.t", inserted=wanted))
    made = Change("create", "s.t", None, None, ())
    log = [made, change("s.t", None, wanted[0]), change("s.t", None, wanted[1] | {"b": 3})]
    verdict = paper.grade(log=log)
    assert (verdict.score, len(verdict.checks[0][1].findings)) == (0.5, 1)


def test_two_checks_of_one_table_cannot_claim_the_same_row(paper):
    paper.expect(*(Rows("s.t", inserted=[{"n": 1}]) for _ in range(2)))
    one, other = (change("s.t", None, {"id": number, "n": 1}) for number in (1, 2))
    assert not paper.grade(log=[one]).passed
    assert paper.grade(log=[one, other]).passed


def test_each_check_tells_certification_its_names():
    rows = [{"Item": "Desk", "Cost": 1}]
    assert {"a.pptx", "Sums", "Item", "Cost"} <= {
        *Slides("a.pptx", slide="Sums", table=rows)._names()
    }
    assert {"Plan", "Data", "Item", "Cost"} <= {*OnlineSheet("Plan", "Data", rows)._names()}
