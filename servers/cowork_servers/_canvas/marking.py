"""The key of each type of question, and the marking of a response against it."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from cowork_db import Row
from cowork_servers._kit import Count, Shape, ToolError, choose, given

MAX_ANSWERS = 100
_NUMBER = r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:e[+-]?[0-9]{1,3})?"
_RANGE = (re.compile(rf"(?P<start>{_NUMBER})(?: *\.\. *(?P<end>{_NUMBER}))?"), "42 or 41.5..42.5")
_BLANK = (re.compile(r"\[(?P<blank_id>[^\]]+)\] *(?P<text>.+)"), "[blank] answer")
_NOTATIONS = {
    "numerical_question": _RANGE,
    "calculated_question": _RANGE,
    "fill_in_multiple_blanks_question": _BLANK,
    "multiple_dropdowns_question": _BLANK,
    "matching_question": (re.compile(r"(?P<text>.+?) -> (?P<right>.+)"), "left -> right"),
}


class Answer(Shape):
    text: str | None = None
    weight: float | None = None
    comments: str | None = None


class Pair(Shape):
    answer_id: Count | None = None
    match_id: Count | None = None


class Response(Shape):
    question_id: Count
    answer: Any = None
    answer_id: Count | None = None
    match: list[Pair] | None = None

    @property
    def value(self) -> Any:
        if self.match:
            return [pair.model_dump() for pair in self.match]
        return self.answer if self.answer_id is None else self.answer_id


def key_of(kind: str | None, answers: list[Answer]) -> list[Row]:
    """A question's answers as they are stored, numbered from 1."""
    if len(answers) > MAX_ANSWERS:
        raise ToolError(f"A question has {MAX_ANSWERS} answers at most.")
    key = []
    for at, answer in enumerate(answers, 1):
        if not (text := (answer.text or "").strip()):
            raise ToolError(f"Answer {at} needs a text.")
        row = given(id=at, text=text, weight=answer.weight or 0, comments=answer.comments)
        if kind in _NOTATIONS:
            pattern, example = _NOTATIONS[kind]
            if not (found := pattern.fullmatch(text)):
                raise ToolError(f"Write the text of each answer to a {kind} as `{example}`.")
            row |= given(**found.groupdict())
        key.append(row)
    sides = sorted({row["right"] for row in key if "right" in row})
    return [r | {"match_id": sides.index(r["right"]) + 1} if "right" in r else r for r in key]


def responses(attempt: Row) -> dict[int, Row]:
    """What an attempt holds for each question that was answered."""
    data = attempt["submission_data"]
    rows = data if isinstance(data, list) else []
    return {row["question_id"]: row for row in rows if "question_id" in row}


def share(question: Row, value: Any) -> Decimal | None:
    """How much of a question a response got right. None if a teacher must decide."""
    kind, key = question.get("question_type"), question.get("answers") or []
    if kind == "text_only_question":
        return Decimal(0)
    if kind not in _MARKERS or not (_right(key) or (key and kind == "matching_question")):
        return None
    return Decimal(_MARKERS[kind](key, value))


def _right(key: list[Row]) -> list[Row]:
    return [row for row in key if (row.get("weight") or 0) > 0]


def _chosen(key: list[Row], value: Any) -> Row:
    """A whole number is an answer's id, and anything else its text."""
    by_id = {row["id"]: row for row in key if "id" in row}
    if type(value) is int and value in by_id:
        return by_id[value]
    by_text = {str(row.get("text")): row for row in key}
    return by_text[choose("answer", str(value), by_text)]


def _one(key: list[Row], value: Any) -> bool:
    return _chosen(key, value) in _right(key)


def _several(key: list[Row], value: Any) -> Decimal:
    """Each wrong choice cancels a right one."""
    chosen = [_chosen(key, each) for each in (value if isinstance(value, list) else [value])]
    balance = sum(1 if row in _right(key) else -1 for row in key if row in chosen)
    return Decimal(max(0, balance)) / len(_right(key))


def _typed(key: list[Row], value: Any) -> bool:
    return str(value).strip().casefold() in {str(row.get("text")).casefold() for row in _right(key)}


def _figure(key: list[Row], value: Any) -> bool:
    if not re.fullmatch(_NUMBER, text := str(value).strip().replace(",", ".")):
        raise ToolError(f"{text[:60]!r} is not a number.")
    ranges = [(r["start"], r.get("end") or r["start"]) for r in _right(key) if "start" in r]
    return any(Decimal(start) <= Decimal(text) <= Decimal(end) for start, end in ranges)


def _blanks(mark: Callable[[list[Row], Any], bool]) -> Callable[[list[Row], Any], Decimal]:
    def mark_each(key: list[Row], value: Any) -> Decimal:
        blanks = sorted({str(row.get("blank_id")) for row in key})
        if not isinstance(value, dict) or value.keys() - blanks:
            raise ToolError(f"Give `answer` as an object with the keys {', '.join(blanks)}.")
        marks = (mark([r for r in key if r.get("blank_id") == b], v) for b, v in value.items())
        return Decimal(sum(marks)) / len(blanks)

    return mark_each


def _pairs(key: list[Row], value: Any) -> Decimal:
    if not isinstance(value, list) or not all(isinstance(pair, dict) for pair in value):
        raise ToolError("Give `match`, a list of answer_id and match_id.")
    made = {str(pair.get("answer_id")): pair.get("match_id") for pair in value}
    return Decimal(sum(made.get(str(r.get("id")), 0) == r.get("match_id") for r in key)) / len(key)


_MARKERS: dict[str, Callable[[list[Row], Any], Decimal | bool]] = {
    "multiple_choice_question": _one,
    "true_false_question": _one,
    "multiple_answers_question": _several,
    "short_answer_question": _typed,
    "numerical_question": _figure,
    "calculated_question": _figure,
    "fill_in_multiple_blanks_question": _blanks(_typed),
    "multiple_dropdowns_question": _blanks(_one),
    "matching_question": _pairs,
}
