"""`OnlineSheet` and `Form`, on what their servers stored."""

from datetime import date

import pytest

from pytest_cowork import Form, OnlineSheet
from pytest_cowork._errors import TaskError

BUDGET = "operations-budget-2026"
ROWS = [{"Code": "1.10", "Share": 12.5, "Due": date(2026, 3, 11)}]
QUESTIONS = [
    {"title": "Your name?", "required": True},
    {"title": "Day", "options": [date(2026, 4, 1), date(2026, 4, 2)]},
    {"title": "Food", "options": {"Soup", "Pie"}, "multiple": True},
]


def faults(desk):
    return "\n".join(str(f) for _, judgement in desk.grade().checks for f in judgement.findings)


def tools(desk, book):
    def call(tool, **arguments):
        return desk.call("google_sheet", tool, spreadsheet_id=book, **arguments).json()

    return call


def create(desk, **arguments):
    return desk.call("google_sheet", "create_spreadsheet", **arguments).json()["spreadsheetId"]


def test_a_new_spreadsheet(desk):
    desk.expect(
        OnlineSheet("Plan", "Data", ROWS, shared={"ann@x.example": "reader"}, folder="Events")
    )
    assert "spreadsheets: expected 'Plan'" in faults(desk)
    call = tools(desk, create(desk, title="plan ", folder_id="events"))
    assert "expected 'Data', found 'Sheet1'" in faults(desk)
    sheet = call("create_sheet", title="DATA")["sheetId"]
    data = [["Due", "Code", "Share"], ["=TODAY()+1", "1.10", "=1/8"]]
    call("update_cells", sheet="DATA", range="B3", data=data)
    call("share_spreadsheet", recipients=[{"email_address": "Ann@x.example"}])
    assert "0.125" in faults(desk)
    assert "expected 'reader', found 'writer'" in faults(desk)
    percent = {"userEnteredFormat": {"numberFormat": {"type": "PERCENT"}}}
    cell = {"sheetId": sheet, "startRowIndex": 3, "endRowIndex": 4, "startColumnIndex": 3}
    request = {"range": cell, "cell": percent, "fields": "userEnteredFormat"}
    call("batch_update", requests=[{"repeatCell": request}])
    call("share_spreadsheet", recipients=[{"email_address": "ann@x.example", "role": "reader"}])
    assert faults(desk) == ""
    call("share_spreadsheet", recipients=[{"email_address": "bob@x.example"}])
    assert "gsheet.permissions: expected no such change" in faults(desk)
    create(desk, title="Plan")
    assert "folder: expected 'events', found nothing" in faults(desk)


def test_in_an_existing_spreadsheet_only_the_checked_sheet_may_change(desk):
    call = tools(desk, BUDGET)
    header, *lines = call("get_sheet_data", sheet="Spending")["values"]
    new = ["2026-03-10", "Kitchen", "Tea", 500, "Me"]
    rows = [dict(zip(header, [*line, None], strict=False)) for line in [*lines, new]]
    desk.expect(OnlineSheet("Operations budget 2026", "Spending", rows))
    assert desk.grade().score == 0

    # The summary's formulas follow the column that is inserted.
    call("add_rows", sheet="Spending", count=1, start_row=1)
    call("add_columns", sheet="Spending", count=1)
    call("update_cells", sheet="Spending", range="B2", data=[new])
    assert faults(desk) == ""

    plan = call("add_rows", sheet="Plan", count=1)["sheetId"]
    assert "gsheet.cells: expected no such change" in faults(desk)
    top = {"sheetId": plan, "dimension": "ROWS", "endIndex": 1}
    bold = {"userEnteredFormat": {"textFormat": {"bold": True}}}
    look = {
        "range": {"sheetId": plan, "endRowIndex": 1},
        "cell": bold,
        "fields": "userEnteredFormat",
    }
    call("batch_update", requests=[{"deleteDimension": {"range": top}}, {"repeatCell": look}])
    assert faults(desk) == ""

    [[spent]] = call("get_sheet_formulas", sheet="Summary", range="C2")["values"]
    call("update_cells", sheet="Summary", range="C2", data=[[f"{spent}+1"]])
    assert "gsheet.cells: expected no such change" in faults(desk)


def test_a_sheet_may_be_made_anew_but_not_out_of_another(desk):
    desk.expect(OnlineSheet(BUDGET, "Summary", [{"A": 1}]))
    call = tools(desk, BUDGET)
    call("batch_update", requests=[{"deleteSheet": {"sheetId": call("list_sheets")[2]["sheetId"]}}])
    new = call("create_sheet", title="Summary")["sheetId"]
    call("update_cells", sheet="Summary", range="A1", data=[["A"], [1]])
    assert faults(desk) == ""
    call("batch_update", requests=[{"deleteSheet": {"sheetId": new}}])
    desk.call("google_sheet", "rename_sheet", spreadsheet=BUDGET, sheet="Plan", new_name="Summary")
    assert "gsheet.sheets: expected no such change" in faults(desk)


def build(desk, title, questions, **more):
    form = desk.call("forms", "create_form", title=title, **more).json()["formId"]
    for name, settings in questions.items():
        tool = "add_multiple_choice_question" if "options" in settings else "add_text_question"
        desk.call("forms", tool, formId=form, questionTitle=name, **settings)


def test_a_new_form(desk):
    right = {
        "your name": {"required": True},
        "Day:": {"options": ["1 April 2026", "02.04.2026"]},
        "Food": {"options": ["soup", "Pie"], "multiple": True},
    }
    desk.expect(Form("Trip", QUESTIONS, states={"Seats": 9}))
    build(desk, "TRIP", right, description="Seats: 9")
    assert faults(desk) == ""
    for questions, said in [
        (right, "gform.forms: expected no such change"),
        (right | {"your name": {}}, "expected it required, found it optional"),
        (right | {"Day:": {}}, "expected one choice, found a text answer"),
        (right | {"Day:": {"options": ["2026-04-02", "2026-04-01"]}}, "expected the options"),
        (right | {"Food": {"options": ["Pie", "pie"], "multiple": True}}, "expected the options"),
        (right | {"Age": {}}, "expected no further one, found 'Age'"),
        (dict(reversed(right.items())), "expected 'your name' before 'Day:'"),
        ({}, "expected 'Food', found no such one"),
    ]:
        build(desk, "Trip", questions, description="Seats: 9")
        assert said in faults(desk)


def test_questions_added_to_an_existing_form(desk):
    desk.expect(Form("Parking permit request", [{"title": "Make"}], ordered=False))
    assert desk.grade().score == 0
    desk.call("forms", "add_text_question", formId="parking-permit", questionTitle="Make", index=0)
    assert faults(desk) == ""
    desk.call("forms", "add_text_question", formId="staff-survey-2026", questionTitle="Make")
    assert "gform.questions: expected no such change" in faults(desk)


@pytest.mark.parametrize(
    "check",
    [
        lambda: Form("Trip", []),
        lambda: Form("Trip", [{"title": "A"}, {"title": "a?"}]),
        lambda: Form("Trip", [{"title": "A", "choices": ["x"]}]),
        lambda: OnlineSheet("Plan", "Data", ROWS, shared={"ann@x.example": "viewer"}),
    ],
)
def test_a_check_that_cannot_be_meant_is_refused(check):
    with pytest.raises(TaskError):
        check()
