"""The check of an online form."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from cowork_db import Database, Row
from cowork_servers._forms import kind_of
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import SingleCheck
from pytest_cowork._grading.dates import day_comes_first
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.standing import called, last_made, row_of, standing
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Reader, Value, show

FORMS, QUESTIONS = "gform.forms", "gform.questions"

_FIELDS = ("title", "options", "required", "multiple")
_TEXT, _ONE, _SEVERAL = "a text answer", "one choice", "several choices"
_NEED = {True: "it required", False: "it optional"}


@dataclass(frozen=True)
class Question:
    title: str
    kind: str
    required: bool
    options: list[Value]
    ordered: bool = True
    """Whether the order of the options counts."""


class Form(SingleCheck):
    """A form has exactly these questions, in this order unless `ordered` is false.

    `form` is the title of one to be made, or the title or id of one that exists, whose own
    questions come first and are not listed. A question is a dict with `title` and perhaps
    `required`, `options` and `multiple`. Options are a list, or a set if their order is free.
    `states` and `never` apply to the description.
    """

    def __init__(
        self,
        form: str,
        questions: Iterable[Mapping[str, Any]],
        *,
        ordered: bool = True,
        states: States = (),
        never: Iterable[Value] = (),
    ) -> None:
        self._form, self._ordered, self._name = form, ordered, f"Form {form}"
        self._questions = [_wanted(question) for question in questions]
        self._facts = Facts(states, never)
        if not 0 < len({bare(each.title) for each in self._questions}) == len(self._questions):
            raise TaskError(f"{self._name} needs questions, each with a title of its own.")
        self._existing: Row | None = None
        self._surveyed: list[Row] = []

    def _survey(self, database: Database) -> None:
        if existing := called(database, FORMS, "title", self._form):
            query = f"SELECT * FROM {QUESTIONS} WHERE form_id = %s ORDER BY position, id"
            self._existing, self._surveyed = existing, database.query(query, [existing["id"]])

    @property
    def _title(self) -> str:
        return self._existing["title"] if self._existing else self._form

    def _values(self) -> list[Value]:
        return [*(o for each in self._questions for o in each.options), *self._facts.values()]

    def _names(self) -> list[str]:
        options = [o for each in self._questions for o in each.options if isinstance(o, str)]
        titles = [each.title.rstrip("?:.") for each in self._questions]
        return [self._title, *titles, *options, *self._facts.labelled]

    def _judge(self, evidence: Evidence) -> Judgement:
        form = self._existing or last_made(FORMS, self._form, evidence.changes)
        if form is None:
            return Judgement.of([Finding("forms", show(self._form), "no such one")])
        for change in evidence.changes:
            owner = {FORMS: "id", QUESTIONS: "form_id"}.get(change.table, "")
            if change.kind == "insert" and row_of(change).get(owner) == form["id"]:
                evidence.accept(change)
        rows = standing(QUESTIONS, self._surveyed, evidence._log)
        rows = sorted((r for r in rows if r["form_id"] == form["id"]), key=lambda r: r["position"])
        kept = [_found(row) for row in self._surveyed]
        found = [_found(row) for row in rows]
        texts = (o for each in found for o in each.options if isinstance(o, str))
        parts = [*self._compare(kept, found, Reader(evidence._zone, day_comes_first(texts)))]
        parts += evidence._weigh(self._facts, form["description"] or "")
        return Judgement.of(parts)

    def _compare(
        self, kept: list[Question], found: list[Question], reader: Reader
    ) -> Iterator[Finding | None]:
        left = dict(enumerate(found))
        places = []
        for wanted in (*kept, *self._questions):
            at = next((n for n, q in left.items() if bare(q.title) == bare(wanted.title)), None)
            if at is None:
                yield Finding("questions", show(wanted.title), "no such one")
                continue
            places.append(at)
            yield _difference(wanted, left.pop(at), reader)
        for question in left.values():
            yield Finding("questions", "no further one", show(question.title))
        for earlier, later in pairwise(places if self._ordered else ()):
            if earlier > later:
                pair = f"{show(found[earlier].title)} before {show(found[later].title)}"
                yield Finding("order of questions", pair, "it after")
                break


def bare(title: str) -> str:
    """A question's title, without the mark that ends it."""
    return squash(title).rstrip(" ?:.")


def _wanted(given: Mapping[str, Any]) -> Question:
    options = given.get("options", ())
    if "title" not in given or given.keys() - _FIELDS or isinstance(options, str):
        raise TaskError(f"A question has {show(_FIELDS)}, and its options are a list or a set.")
    ordered = not isinstance(options, Set)
    listed = list(options) if ordered else sorted(options, key=str)
    kind = _TEXT if not listed else _SEVERAL if given.get("multiple") else _ONE
    return Question(given["title"], kind, bool(given.get("required")), listed, ordered)


def _found(row: Row) -> Question:
    name, settings = kind_of(row)
    choice = _SEVERAL if settings.get("type") == "CHECKBOX" else _ONE
    kind = {"textQuestion": _TEXT, "choiceQuestion": choice}.get(name, name)
    options = [option.get("value") for option in settings.get("options", ())]
    return Question(row["title"] or "", kind, bool(row["required"]), options)


def _difference(wanted: Question, found: Question, reader: Reader) -> Finding | None:
    where = f"question {show(wanted.title)}"
    if wanted.kind != found.kind:
        return Finding(where, wanted.kind, found.kind)
    if wanted.required != found.required:
        return Finding(where, _NEED[wanted.required], _NEED[found.required])
    options = found.options
    if not wanted.ordered:
        options = [o for w in wanted.options for o in found.options if reader.matches(w, o)]
    same = len(wanted.options) == len(options) == len(found.options)
    if same and all(map(reader.matches, wanted.options, options)):
        return None
    return Finding(where, f"the options {show(wanted.options)}", show(found.options))
