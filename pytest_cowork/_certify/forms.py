"""Alterations of the forms that a solution made or added to."""

from collections.abc import Iterator

from cowork_db import Change, Database, Row
from cowork_servers._forms import kind_of
from pytest_cowork._certify import cells
from pytest_cowork._certify.alteration import Alteration, spread
from pytest_cowork._certify.amendments import (
    Amendment,
    by_owner,
    deleted,
    inserted,
    left_in,
    undone,
    updated,
)
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.forms import FORMS, QUESTIONS, Form, bare
from pytest_cowork._grading.key import Key
from pytest_cowork._grading.standing import row_of
from pytest_cowork._grading.text import squash

_MOST_QUESTIONS = 12
_OWNER = {FORMS: "id", QUESTIONS: "form_id"}


def form_alterations(answer: Answer, key: Key, database: Database) -> Iterator[Alteration]:
    """`answer` is settled, and the database is as the solution left it."""
    checks = {squash(check._title): check for check in key.checks if isinstance(check, Form)}
    for form_id, own in by_owner(answer.log, _OWNER).items():
        [form] = left_in(database, FORMS, "id", form_id)
        for each in _amendments(form, own, checks.get(squash(form["title"]))):
            yield each.of(answer, f"form/{form['title']}")


def _amendments(form: Row, changes: list[Change], check: Form | None) -> Iterator[Amendment]:
    """Whether an order was asked for is the one thing that only the check can say."""
    yield Amendment("", "left as it was", undone(changes))
    if any(change.table == FORMS for change in changes):
        yield from _of_new_form(form)
    added = [row_of(c) for c in changes if c.table == QUESTIONS and c.kind == "insert"]
    free = {bare(q.title) for q in check._questions if not q.ordered} if check else set()
    for question in (added[at] for at in spread(len(added), _MOST_QUESTIONS)):
        for each in _of_question(question, bare(question["title"]) in free):
            yield each._replace(part=f"{question['title']}/{each.part}")
    if added:
        invented = inserted(QUESTIONS, added[-1], id="another", title="Something else")
        yield Amendment("", "a question invented", [invented])
    if len(added) > 1:
        pairs = zip(added, reversed(added), strict=True)
        moved = [updated(QUESTIONS, one, position=other["position"]) for one, other in pairs]
        yield Amendment("", "questions reversed", moved, bool(check and not check._ordered))


def _of_new_form(form: Row) -> Iterator[Amendment]:
    title, description = form["title"], form["description"] or ""
    yield Amendment("", "made twice", [inserted(FORMS, form, id="another")])
    yield Amendment("title", "changed", [updated(FORMS, form, title=cells.changed(title))])
    recased = updated(FORMS, form, title=f" {title.swapcase()} ")
    yield Amendment("title", "other case and spaces", [recased], True)
    for what, text in damaged_texts(description):
        yield Amendment("description", what, [updated(FORMS, form, description=text)])
    for what, text in equivalent_texts(description, greeting=True):
        yield Amendment("description", what, [updated(FORMS, form, description=text)], True)


def _of_question(question: Row, any_order: bool) -> Iterator[Amendment]:
    def edit(part: str, what: str, harmless: bool = False, **columns: object) -> Amendment:
        return Amendment(part, what, [updated(QUESTIONS, question, **columns)], harmless)

    title, settings = question["title"], kind_of(question)[1]
    yield Amendment("", "omitted", deleted(QUESTIONS, [question]))
    yield Amendment("", "asked twice", [inserted(QUESTIONS, question, id="another")])
    yield edit("title", "changed", title=cells.changed(title))
    yield edit("title", "other case and no closing mark", True, title=bare(title).upper())
    yield edit("required", "the opposite", required=not question["required"])
    if not (options := [option["value"] for option in settings.get("options", ())]):
        choice = {"options": [{"value": "Something else"}]}
        yield edit("kind", "a choice", question_type="choiceQuestion", config=choice)
        return
    other = "RADIO" if settings["type"] == "CHECKBOX" else "CHECKBOX"
    yield edit("kind", other, config=settings | {"type": other})
    yield edit("kind", "a text answer", question_type="textQuestion", config={})
    for what, values, harmless in _options(options, any_order):
        config = settings | {"options": [{"value": value} for value in values]}
        yield edit("options", what, harmless, config=config)


def _options(options: list[str], any_order: bool) -> Iterator[tuple[str, list[str], bool]]:
    for at in spread(len(options), 2):
        before, option, after = options[:at], options[at], options[at + 1 :]
        yield f"{option} left out", [*before, *after], False
        yield f"{option} changed", [*before, str(cells.changed(option)), *after], False
    yield "one invented", [*options, "Something else"], False
    yield "other case and spaces", [f" {option.swapcase()} " for option in options], True
    if len(options) > 1:
        yield "reversed", options[::-1], any_order
