"""Quizzes and their results."""

from collections import defaultdict

from cowork_db import Row
from cowork_servers._canvas.content import unlink
from cowork_servers._canvas.marking import responses
from cowork_servers._canvas.product import PAGE_SIZE, canvas
from cowork_servers._canvas.records import (
    ATTEMPTS,
    QUESTIONS,
    QUIZZES,
    all_in,
    course_of,
    one_in,
    with_users,
)
from cowork_servers._canvas.values import closing, filled, number, spread
from cowork_servers._kit import Context, Count, Effect, ToolError, choose, equal, page_of, without

_TYPES = ("assignment", "practice_quiz", "graded_survey", "survey")
_MOST_MINUTES = 7 * 24 * 60


@canvas.tool(Effect.READS)
def canvas_list_quizzes(context: Context, course_id: Count) -> list[Row]:
    """List a course's quizzes."""
    return [_counted(context, quiz) for quiz in all_in(context, QUIZZES, course_id)]


@canvas.tool(Effect.READS)
def canvas_get_quiz(context: Context, course_id: Count, quiz_id: Count) -> Row:
    """Get a quiz, without its questions."""
    return _counted(context, one_in(context, QUIZZES, course_id, quiz_id))


@canvas.tool(Effect.ADDS)
def canvas_create_quiz(
    context: Context,
    course_id: Count,
    title: str,
    quiz_type: str | None = None,
    time_limit: Count | None = None,
    published: bool | None = None,
    description: str | None = None,
    due_at: str | None = None,
) -> Row:
    """Create a quiz with no questions. It is unpublished unless you say otherwise.

    `quiz_type` is assignment (the default), practice_quiz, graded_survey or survey. `time_limit`
    is in minutes.
    """
    if (time_limit or 0) > _MOST_MINUTES:
        raise ToolError(f"time_limit is {_MOST_MINUTES:,} minutes at most.")
    fields = {
        "course_id": course_of(context, course_id)["id"],
        "title": filled("title", title),
        "description": description,
        "points_possible": 0,
    }
    return QUIZZES.insert(
        context,
        fields,
        quiz_type=choose("quiz type", quiz_type or "assignment", _TYPES),
        time_limit=time_limit or None,
        published=bool(published),
        due_at=closing(context, due_at),
    )


@canvas.tool(Effect.CHANGES)
def canvas_delete_quiz(context: Context, course_id: Count, quiz_id: Count) -> Row:
    """Delete a quiz for good, with its questions, its attempts and its place in modules."""
    one_in(context, QUIZZES, course_id, quiz_id)
    unlink(context, "Quiz", quiz_id)
    QUESTIONS.purge(context, "quiz_id", quiz_id)
    gone = ATTEMPTS.purge(context, "quiz_id", quiz_id)
    return {"deleted": QUIZZES.delete(context, quiz_id), "attempts_deleted": gone}


@canvas.tool(Effect.READS)
def canvas_list_quiz_submissions(
    context: Context,
    course_id: Count,
    quiz_id: Count,
    page: Count | None = None,
    per_page: Count | None = None,
) -> Row:
    """List every attempt at a quiz, up to 100 a page. A user may have several."""
    one_in(context, QUIZZES, course_id, quiz_id)
    rows = ATTEMPTS.select(context, equal("quiz_id", quiz_id))
    found = page_of("quiz_submissions", rows, page or 1, per_page or PAGE_SIZE, PAGE_SIZE)
    listed = (without(r, "submission_data", "validation_token") for r in found["quiz_submissions"])
    return found | {"quiz_submissions": with_users(context, listed)}


@canvas.tool(Effect.READS)
def canvas_get_quiz_statistics(
    context: Context, course_id: Count, quiz_id: Count | None = None
) -> list[Row]:
    """Statistics of each of a course's quizzes: of all scored attempts, and of each user's best.

    With `quiz_id`, of that quiz alone, and of each of its questions.
    """
    if quiz_id is None:
        return [
            _statistics(quiz, ATTEMPTS.where(context, quiz_id=quiz["id"]))
            for quiz in all_in(context, QUIZZES, course_id)
        ]
    quiz = one_in(context, QUIZZES, course_id, quiz_id)
    attempts = ATTEMPTS.where(context, quiz_id=quiz_id)
    given = [responses(attempt) for attempt in attempts]
    questions = [_difficulty(each, given) for each in QUESTIONS.where(context, quiz_id=quiz_id)]
    return [_statistics(quiz, attempts) | {"questions": questions}]


def _counted(context: Context, quiz: Row) -> Row:
    return {"question_count": len(QUESTIONS.where(context, quiz_id=quiz["id"]))} | quiz


def _statistics(quiz: Row, attempts: list[Row]) -> Row:
    scores = defaultdict(list)
    for attempt in attempts:
        if attempt["score"] is not None:
            scores[attempt["user_id"]].append(attempt["score"])
    return {
        "quiz_id": quiz["id"],
        "title": quiz["title"],
        "points_possible": quiz["points_possible"],
        "attempts": len(attempts),
        "users": len({attempt["user_id"] for attempt in attempts}),
        "scores": spread(attempt["score"] for attempt in attempts),
        "best_scores": spread(map(max, scores.values())),
    }


def _difficulty(question: Row, attempts: list[dict[int, Row]]) -> Row:
    points = [each[question["id"]].get("points") for each in attempts if question["id"] in each]
    full = number(question.get("points_possible"))
    return {
        "id": question["id"],
        "question_text": question["question_text"],
        "answered": len(points),
        "correct": sum(bool(earned) and number(earned) >= full for earned in points),
    }
