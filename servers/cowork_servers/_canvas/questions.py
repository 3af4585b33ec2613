"""A quiz's questions, as its author and as a learner see them."""

from decimal import Decimal
from typing import Literal

from cowork_db import Row
from cowork_servers._canvas.marking import Answer, key_of, responses
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import ATTEMPTS, QUESTIONS, QUIZZES, one_in
from cowork_servers._canvas.values import Points, filled, number
from cowork_servers._kit import Context, Count, Effect, equal, given, not_found, without

QuestionType = Literal[
    "multiple_choice_question",
    "true_false_question",
    "short_answer_question",
    "fill_in_multiple_blanks_question",
    "multiple_answers_question",
    "multiple_dropdowns_question",
    "matching_question",
    "numerical_question",
    "calculated_question",
    "essay_question",
    "file_upload_question",
    "text_only_question",
]
_WITH_OPTIONS = (
    *("multiple_choice_question", "true_false_question", "multiple_answers_question"),
    *("multiple_dropdowns_question", "matching_question"),
)


@canvas.tool(Effect.READS)
def canvas_list_quiz_questions(
    context: Context,
    course_id: Count,
    quiz_id: Count,
    quiz_submission_id: Count | None = None,
    quiz_submission_attempt: Count | None = None,
    use_submission_endpoint: bool | None = None,
) -> list[Row]:
    """List a quiz's questions. An answer with a weight above 0 is right.

    `quiz_submission_id` adds that attempt's `response` to each. `quiz_submission_attempt` picks an
    attempt by its number: the same user's, or else yours. `use_submission_endpoint` shows the
    questions as a learner sees them, without the key.
    """
    one_in(context, QUIZZES, course_id, quiz_id)
    questions = QUESTIONS.where(context, quiz_id=quiz_id)
    if use_submission_endpoint:
        questions = [_without_key(question) for question in questions]
    if quiz_submission_id is None and quiz_submission_attempt is None:
        return questions
    answered = responses(_attempt(context, quiz_id, quiz_submission_id, quiz_submission_attempt))
    return [question | {"response": answered.get(question["id"])} for question in questions]


@canvas.tool(Effect.READS)
def canvas_get_quiz_question(
    context: Context, course_id: Count, quiz_id: Count, question_id: Count
) -> Row:
    """Get a question with its answers."""
    one_in(context, QUIZZES, course_id, quiz_id)
    return QUESTIONS.get(context, question_id, equal("quiz_id", quiz_id))


@canvas.tool(Effect.ADDS)
def canvas_create_quiz_question(
    context: Context,
    course_id: Count,
    quiz_id: Count,
    question_name: str,
    question_text: str,
    question_type: QuestionType,
    points_possible: Points,
    position: Count | None = None,
    correct_comments: str | None = None,
    incorrect_comments: str | None = None,
    neutral_comments: str | None = None,
    answers: list[Answer] | None = None,
) -> Row:
    """Add a question, last or at `position`, which counts from 1. Give right answers weight 100.

    An answer's text is `42` or `41.5..42.5` for a number, `[blank] answer` for blanks and
    dropdowns, and `left -> right` for matching.
    """
    one_in(context, QUIZZES, course_id, quiz_id)
    others = QUESTIONS.where(context, quiz_id=quiz_id)
    end = 1 + max((other["position"] or 0 for other in others), default=0)
    place = min(position or end, end)
    _shift(context, quiz_id, place, 1)
    question = QUESTIONS.insert(
        context,
        {
            "quiz_id": quiz_id,
            "position": place,
            "question_text": filled("question_text", question_text),
        },
        question_name=question_name,
        question_type=question_type,
        points_possible=points_possible,
        answers=key_of(question_type, answers or []),
        correct_comments=correct_comments,
        incorrect_comments=incorrect_comments,
        neutral_comments=neutral_comments,
    )
    _add_points(context, quiz_id, _points(question))
    return question


@canvas.tool(Effect.CHANGES)
def canvas_update_quiz_question(
    context: Context,
    course_id: Count,
    quiz_id: Count,
    question_id: Count,
    question_name: str | None = None,
    question_text: str | None = None,
    points_possible: Points | None = None,
    correct_comments: str | None = None,
    incorrect_comments: str | None = None,
    answers: list[Answer] | None = None,
) -> Row:
    """Change the given fields of a question. `answers` replaces them all. Past scores stand."""
    old = canvas_get_quiz_question(context, course_id, quiz_id, question_id)
    settings = given(
        question_name=question_name,
        points_possible=points_possible,
        correct_comments=correct_comments,
        incorrect_comments=incorrect_comments,
        answers=None if answers is None else key_of(old.get("question_type"), answers),
    )
    fields = given(question_text=filled("question_text", question_text))
    question = QUESTIONS.update(context, question_id, fields, **settings)
    _add_points(context, quiz_id, _points(question) - _points(old))
    return question


@canvas.tool(Effect.CHANGES)
def canvas_delete_quiz_question(
    context: Context, course_id: Count, quiz_id: Count, question_id: Count
) -> Row:
    """Delete a question for good. Past scores stand."""
    question = canvas_get_quiz_question(context, course_id, quiz_id, question_id)
    QUESTIONS.delete(context, question_id)
    _shift(context, quiz_id, question["position"], -1)
    _add_points(context, quiz_id, -_points(question))
    return {"deleted": question}


def _points(question: Row) -> Decimal:
    return number(question.get("points_possible"))


def _add_points(context: Context, quiz_id: int, points: Decimal) -> None:
    if points:
        total = _points(QUIZZES.get(context, quiz_id)) + points
        QUIZZES.update(context, quiz_id, {"points_possible": total})


def _shift(context: Context, quiz_id: int, first: int | None, by: int) -> None:
    context.db.execute(
        """UPDATE canvas.quiz_questions SET position = position + %s
           WHERE quiz_id = %s AND position >= %s""",
        [by, quiz_id, first],
    )


def _attempt(context: Context, quiz_id: int, attempt_id: int | None, which: int | None) -> Row:
    user_id = ME
    if attempt_id is not None:
        named = ATTEMPTS.get(context, attempt_id, equal("quiz_id", quiz_id))
        if which is None:
            return named
        user_id = named["user_id"]
    made = {a["attempt"]: a for a in ATTEMPTS.where(context, quiz_id=quiz_id, user_id=user_id)}
    if which not in made:
        raise not_found(f"attempt of user {user_id} numbered", which, map(str, made))
    return made[which]


def _without_key(question: Row) -> Row:
    key = (question.get("answers") or []) if question.get("question_type") in _WITH_OPTIONS else []
    shown = without(question, "correct_comments", "incorrect_comments", "neutral_comments")
    shown["answers"] = [{n: row[n] for n in ("id", "text", "blank_id") if n in row} for row in key]
    if sides := sorted({(row["match_id"], row["right"]) for row in key if "right" in row}):
        shown["matches"] = [{"match_id": match_id, "text": text} for match_id, text in sides]
    return shown
