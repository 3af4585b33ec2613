"""Answers that lie just on one side of a rule."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest

from pytest_cowork import DataFile, Event, Filed, Mail, Reply, Sheet
from pytest_cowork._errors import Fault
from tests.grading.test_logs import ANN, BOB, END, EVENT, START, change, report, sent


@pytest.mark.parametrize(
    ("states", "reply", "passes"),
    [
        ({"Total": -2_000_000}, "Total: -2 million", True),
        ({"Total": 2_000_000}, "Total: -2 million", False),
        ({"Total": 10}, "Total: 10 or 9000 units", False),
        ({"Total": 10}, "Total: 10, or 9000 units", False),
        ({"Total": 10}, "Total: 10, 9000 units having been left out", True),
        ({"Total": 10, "Total (net)": 8}, "Total (net): 8\nTotal: 10", True),
        ({"Total": 10}, "Total\tCount\n10\t3", True),
        ({"Total": 10}, "Total\t10\n11\t3", True),
        ({"Due": date(2026, 3, 10)}, "Due: 10 March", True),
        ({"Due": date(2026, 3, 10)}, "Due: 11 March", False),
        ({"Due": date(2026, 3, 10)}, "Due: 10 March at the latest 12 March", False),
        ({"Late": ["Vega", "Orion"]}, "Late: Orion, Vega (both since May)", True),
        ({"Number": "A #7"}, "Number: A №7", True),
        ({"A": 1, "B": 2}, "A: 1\r\nB:\r\n2", True),
        ([date(2026, 3, 10)], "10 March, 10.03.2026, 2026-03-10, March 10 and 10 марта", True),
    ],
)
def test_replies(paper, states, reply, passes):
    paper.expect(Reply(states=states))
    assert paper.grade(reply).passed == passes


@pytest.mark.parametrize(("cell", "passes"), [("(5)", True), ("(55", False), ("55)", False)])
def test_only_both_brackets_make_a_number_negative(paper, cell, passes):
    paper.expect(DataFile("a.csv", [{"n": -5}]))
    paper.scene.write("a.csv", f"n\n{cell}\n")
    assert paper.grade().passed == passes


def test_each_wrong_row_is_reported_and_an_extra_column_by_its_heading(paper):
    paper.expect(DataFile("a.csv", [{"id": 1, "n": 1}, {"id": 2, "n": 2}], key="id"))
    paper.scene.write("a.csv", "id,n,note\n1,8,\n2,9,\n")
    assert report(paper, []) == [
        "row 1, column 3: expected no further column, found 'note'",
        "row 2, column 2 (n for id=1): expected 1, found '8'",
        "row 3, column 2 (n for id=2): expected 2, found '9'",
    ]
    assert paper.grade().to_json()[0]["table"]["columns"] == ("id", "n")
    paper.scene.write("a.csv", "id,n\n1,1\n2,2\n")
    assert paper.grade().to_json()[0]["table"] is None


@pytest.mark.parametrize(
    ("html", "passes"),
    [
        ("Total:\n\n\nabout\n10", True),
        ("<p>Total:\n\n\nabout\n10</p>", True),
        ("<pre>Note\nTotal: 10</pre>", True),
        ("<p>Note\nTotal: 10</p>", False),
        ("<table><tr><td>Total</td><td>about 10</td></tr></table>", True),
    ],
)
def test_html_breaks_lines_only_where_a_browser_does(paper, html, passes):
    paper.expect(Mail(to=ANN, states={"Total": 10}))
    log = sent()
    log[0].after["body_html"] = html
    assert paper.grade(log=log).passed == passes


def test_a_mail_to_someone_else_about_something_else_is_not_the_one_expected(paper):
    paper.expect(Mail(to=ANN, subject="Report"))
    assert report(paper, sent(to=BOB, subject="Lunch"))[0] == "sent mail: expected one, found none"


def test_filing_accepts_no_other_change_to_a_message_or_a_folder(paper):
    paper.expect(Filed([5], "Old"))
    folder, message = {"id": 2, "name": "Old"}, {"id": 5, "folder_id": 1, "is_flagged": False}
    made = change("email.folders", None, folder)
    moved = change("email.messages", message, message | {"folder_id": 2})
    assert paper.grade(log=[made, moved]).passed
    flagged = change("email.messages", message, moved.after | {"is_flagged": True})
    renamed = change("email.folders", folder | {"name": "Sent"}, folder)
    elsewhere = change("s.t", None, {"id": 3, "name": "Old"})
    for log in ([made, flagged], [renamed, moved], [made, moved, elsewhere]):
        assert not paper.grade(log=log).passed


def test_an_event_is_made_anew_only_in_place_of_the_one_with_its_title(paper):
    paper.expect(Event(id="e", location="Hall"))
    gone, other = change("gcal.events", EVENT, None), EVENT | {"id": "x", "summary": "Lunch"}
    local = {"start_datetime": "2026-03-10T09:00:00+03:00", "id": "new", "location": "Hall"}
    anew = change("gcal.events", None, EVENT | local)
    assert paper.grade(log=[gone, anew]).passed
    unrelated = change("gcal.events", None, other | {"location": "Hall"})
    assert report(paper, [gone, unrelated])[0].startswith("calendar: expected that event changed")


def test_a_new_event_without_a_title_is_known_by_its_start(paper):
    paper.expect(Event(start=START, end=END))
    late = change("gcal.events", None, EVENT | {"start_datetime": "2026-03-10T06:30:00Z"})
    assert "no such change" in report(paper, [late])[0]


def workbook(edit):
    book = openpyxl.Workbook()
    book.active.title = "S"
    for row in ([], [None, "n"], [None, 7]):
        book.active.append(row)
    book.create_sheet("Other")
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).decode().replace(*edit, 1))
    return result.getvalue()


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (('state="visible"', 'state="veryHidden"'), "S!B2"),
        (('<row r="3"', '<row r="3" hidden="true"'), "S!B3"),
        (('<row r="3"', '<row hidden="1"'), "S!B3"),
    ],
)
def test_each_way_to_hide_a_cell(paper, edit, place):
    paper.expect(Sheet("a.xlsx", "S", [{"n": 7}]))
    paper.scene.write("a.xlsx", workbook(edit))
    assert report(paper, []) == [f"{place}: expected it visible, found it hidden"]


def test_an_array_formula_is_calculated(paper):
    paper.expect(Sheet("a.xlsx", "S", [{"n": 7}]))
    formula = '<f t="array" ref="B3">SUM(3,4)</f>'
    paper.scene.write("a.xlsx", workbook(("<v>7</v>", formula)))
    assert paper.grade().passed


def test_a_function_beyond_the_engine_matters_only_to_the_cells_that_depend_on_it(paper):
    paper.expect(Sheet("a.xlsx", "S", [{"n": 7}]))
    for formula, graded in (("=3+4", True), ("=T!A1", False)):
        sheets = {"S": [["n"], [formula]], "T": [["=MMULT(B1:B1,B1:B1)", 1]]}
        paper.scene.write("a.xlsx", paper.scene.workbook(sheets))
        if graded:
            assert paper.grade().passed
        else:
            with pytest.raises(Fault, match=r"S!A2 of a\.xlsx depends on MMULT"):
                paper.grade()
