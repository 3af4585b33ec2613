from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cowork_db import Blueprint, schema_sql

NOW = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))
OLD_FORM = """
    INSERT INTO gform.forms (id, title, created_at) VALUES ('old', 'Обед', '2026-01-01');
    INSERT INTO gform.questions (id, form_id, title, question_type, config, position) VALUES
        ('q1', 'old', 'Dish', 'CHECKBOX', '{"options": ["Soup", "Pie"]}', 1),
        ('q2', 'old', 'Mark', 'SCALE', '{"low": 1, "high": 5}', 5),
        ('q3', 'old', 'Why', 'PARAGRAPH', NULL, 7);
    INSERT INTO gform.responses (id, form_id, respondent_email, answers, create_time) VALUES
        ('a', 'old', NULL, '{"q2": 4}', '2026-01-03'),
        ('b', 'old', 'ann@x.example', '{"q1": ["Суп"]}', '2026-01-02');
"""


@pytest.fixture(scope="module")
def module_database(pool):
    def fill(connection):
        connection.execute(schema_sql("gform") + OLD_FORM)

    with pool.clone(Blueprint("forms", NOW, fill)) as database:
        yield database


@pytest.fixture(params=["forms", "google_forms"])
def forms(request, connect, module_database):
    return connect(request.param, module_database)


def questions(forms, form):
    items = forms.get_form(formId=form)["items"]
    return {item["title"]: item["questionItem"]["question"] for item in items}


def test_a_form_and_its_questions_are_stored(forms, module_database):
    made = forms.create_form(title="Trip", description="By Friday")
    form = made["formId"]
    forms.add_text_question(formId=form, questionTitle="Name", required=True)
    forms.add_multiple_choice_question(formId=form, questionTitle="Day", options=["Mon", 2])
    [row] = module_database.query("SELECT * FROM gform.forms WHERE id = %s", [form])
    assert (row["title"], row["document_title"], row["description"]) == (
        "Trip",
        "Trip",
        "By Friday",
    )
    assert (row["created_at"], row["responder_uri"]) == (NOW, made["responderUri"])
    assert row["revision_id"] > made["revisionId"]
    stored = module_database.query(
        """SELECT position, question_type, required, config FROM gform.questions
           WHERE form_id = %s ORDER BY 1""",
        [form],
    )
    choice = {"type": "RADIO", "options": [{"value": "Mon"}, {"value": "2"}]}
    assert [[*each.values()] for each in stored] == [
        [0, "textQuestion", True, {}],
        [1, "choiceQuestion", False, choice],
    ]
    assert questions(forms, form)["Day"]["choiceQuestion"] == choice


def test_a_question_can_go_between_others_and_take_several_options(forms):
    form = forms.create_form(title="Trip")["formId"]
    for title, index in [("C", None), ("A", 0), ("D", 2)]:
        forms.add_text_question(formId=form, questionTitle=title, index=index)
    choice = {"options": ["x", "y"], "multiple": True, "required": True}
    forms.add_multiple_choice_question(formId=form, questionTitle="B", index=1, **choice)
    found = questions(forms, form)
    assert list(found) == ["A", "B", "C", "D"]
    assert (found["B"]["choiceQuestion"]["type"], found["B"]["required"]) == ("CHECKBOX", True)


def test_questions_stored_under_other_type_names_keep_their_settings(forms):
    found = questions(forms, "old")
    options = [{"value": "Soup"}, {"value": "Pie"}]
    assert found["Dish"]["choiceQuestion"] == {"type": "CHECKBOX", "options": options}
    assert found["Mark"]["scaleQuestion"] == {"low": 1, "high": 5}
    assert found["Why"]["textQuestion"] == {"paragraph": True}


def test_responses_come_oldest_first_as_stored(forms):
    found = forms.get_form_responses(formId="old")
    assert [each["answers"] for each in found["responses"]] == [{"q1": ["Суп"]}, {"q2": 4}]
    assert [each.get("respondentEmail") for each in found["responses"]] == ["ann@x.example", None]
    assert found["questions"] == {"q1": "Dish", "q2": "Mark", "q3": "Why"}
    assert forms.get_form_responses(formId="old", pageSize=1)["remaining"] == 1
    second = forms.get_form_responses(formId="old", pageSize=1, page=2)
    assert second["responses"] == found["responses"][1:]


def test_forms_are_listed_newest_first_with_counts(connect, module_database):
    forms = connect("forms", module_database)
    forms.create_form(title="New")
    *newer, old = forms.list_forms()["forms"]
    assert "New" in [form["title"] for form in newer]
    assert (old["title"], old["questionCount"], old["responseCount"]) == ("Обед", 3, 2)


def test_refusals_change_nothing(forms):
    ask = {"formId": "old", "questionTitle": "More"}
    assert "twice" in forms.refuses("add_multiple_choice_question", **ask, options=["a", "a "])
    assert "not 0" in forms.refuses("add_multiple_choice_question", **ask, options=[])
    assert "0 to 3" in forms.refuses("add_text_question", **ask, index=4)
    assert "title" in forms.refuses("create_form", title=" ")
    assert "old" in forms.refuses("get_form_responses", formId="none")
    assert len(questions(forms, "old")) == 3
