"""What a grade means in points, and what a course's grades come to."""

import re
from collections import defaultdict
from decimal import Decimal

from cowork_db import Row
from cowork_servers._canvas.records import ASSIGNMENTS, GROUPS, SUBMISSIONS, is_published
from cowork_servers._canvas.values import MAX_POINTS, number, rounded
from cowork_servers._kit import Context, ToolError

STUDENT = "StudentEnrollment"
STUDYING = ["active", "completed"]
"""The states of the enrollments that count as a course's students."""
EXCUSED = "excused"
# The least percentage of each letter, in Canvas's default grading scheme.
LETTERS = {"A": 94, "A-": 90, "B+": 87, "B": 84, "B-": 80, "C+": 77, "C": 74, "C-": 70}
LETTERS |= {"D+": 67, "D": 64, "D-": 61, "F": 0}
_WORDS = {"pass": 100, "complete": 100, "fail": 0, "incomplete": 0}
_FIGURE = re.compile(r"([0-9]{1,7}(?:[.,][0-9]{1,20})?) ?(%?)")


def read_grade(grade: float | str, points_possible: object) -> tuple[str, Decimal | None]:
    """The grade as it is stored, and its score."""
    text = (grade if isinstance(grade, str) else f"{grade:.6f}").strip().lower()
    if text in (EXCUSED, "ex"):
        return EXCUSED, None
    # A letter is worth the top of its range.
    tops = dict(zip(LETTERS, (100, *(least - 1 for least in LETTERS.values())), strict=False))
    word = text if text in _WORDS else text.upper()
    if (percent := (_WORDS | tops).get(word)) is not None:
        return word, rounded(number(points_possible) * percent / 100)
    if not (found := _FIGURE.fullmatch(text)):
        raise ToolError(
            f"{str(grade)[:60]!r} is not a grade. Give points from 0, a percentage such as 85%, a "
            f"letter ({', '.join(LETTERS)}), {', '.join(_WORDS)} or {EXCUSED}."
        )
    score = Decimal(found[1].replace(",", "."))
    if found[2] and not points_possible:
        raise ToolError("This assignment has no points to take a percentage of. Give points.")
    score = rounded(score * number(points_possible) / 100 if found[2] else score)
    if score > MAX_POINTS:
        raise ToolError(f"A score is {MAX_POINTS:,} at most.")
    return f"{score.normalize():f}", score


def letter(percent: object) -> str | None:
    if percent is None:
        return None
    return next((name for name, least in LETTERS.items() if number(percent) >= least), "F")


def with_grades(context: Context, course: Row, enrollments: list[Row]) -> list[Row]:
    """A student's `grades` are those stored with the enrollment, or else are worked out."""
    wanted = [e["user_id"] for e in enrollments if e["type"] == STUDENT and not e["grades"]]
    assignments = [a for a in ASSIGNMENTS.where(context, course_id=course["id"]) if is_published(a)]
    work: dict[int, dict[int, Row]] = {user_id: {} for user_id in wanted}
    ids = [assignment["id"] for assignment in assignments]
    for row in SUBMISSIONS.where(context, assignment_id=ids, user_id=wanted):
        work[row["user_id"]][row["assignment_id"]] = row
    weights = None
    if course.get("apply_assignment_group_weights"):
        groups = GROUPS.where(context, course_id=course["id"])
        weights = {group["id"]: number(group.get("group_weight")) for group in groups}
    return [
        each | {"grades": _grades(assignments, work[each["user_id"]], weights)}
        if each["type"] == STUDENT and not each["grades"]
        else each
        for each in enrollments
    ]


def _grades(
    assignments: list[Row], work: dict[int, Row], weights: dict[int, Decimal] | None
) -> Row:
    """The current score counts graded work only. The final one counts the rest as 0."""
    owed = [
        assignment | {"score": work.get(assignment["id"], {}).get("score")}
        for assignment in assignments
        if work.get(assignment["id"], {}).get("grade") != EXCUSED
    ]
    current = _percent([each for each in owed if each["score"] is not None], weights)
    final = _percent(owed, weights)
    return {
        "current_score": current,
        "current_grade": letter(current),
        "final_score": final,
        "final_grade": letter(final),
    }


def _percent(work: list[Row], weights: dict[int, Decimal] | None) -> Decimal | None:
    """Groups that have no points yet are left out, and the others' weights scaled up."""
    groups: dict[int, list[Row]] = defaultdict(list)
    for each in work:
        groups[each["assignment_group_id"] if weights else 0].append(each)
    earned = total = Decimal(0)
    for group, rows in groups.items():
        if possible := sum(number(row["points_possible"]) for row in rows):
            weight = weights.get(group, Decimal(0)) if weights else Decimal(1)
            earned += weight * sum(number(row["score"]) for row in rows) / possible
            total += weight
    return rounded(100 * earned / total) if total else None
