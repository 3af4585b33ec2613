"""Taking a quiz. Each attempt is a row of its own."""

import hashlib
from datetime import timedelta
from decimal import Decimal

from cowork_db import Row
from cowork_servers._canvas.marking import Response, share
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import ATTEMPTS, QUESTIONS, QUIZZES, one_in, open_course
from cowork_servers._canvas.values import number, rounded
from cowork_servers._kit import Context, Count, Effect, ToolError, equal, given, not_found

_OPEN = "untaken"


@canvas.tool(Effect.ADDS)
def canvas_start_quiz_attempt(context: Context, course_id: Count, quiz_id: Count) -> Row:
    """Start your own attempt at a quiz, or return the one that is still open."""
    quiz = one_in(context, QUIZZES, open_course(context, course_id)["id"], quiz_id)
    made = ATTEMPTS.where(context, quiz_id=quiz_id, user_id=ME)
    if made and _is_open(context, quiz, made[-1]):
        return made[-1]
    if 0 < (quiz.get("allowed_attempts") or 0) <= len(made):
        raise ToolError(f"You have used all {len(made)} attempts at this quiz.")
    which = 1 + max((attempt["attempt"] or 0 for attempt in made), default=0)
    return ATTEMPTS.insert(
        context,
        {
            "quiz_id": quiz_id,
            "user_id": ME,
            "attempt": which,
            "started_at": context.now,
            "workflow_state": _OPEN,
            "validation_token": hashlib.sha256(f"{quiz_id}/{which}".encode()).hexdigest()[:16],
        },
    )


@canvas.tool(Effect.CHANGES)
def canvas_submit_quiz_answers(
    context: Context,
    course_id: Count,
    quiz_id: Count,
    submission_id: Count,
    answers: list[Response],
    validation_token: str | None = None,
) -> Row:
    """Answer the questions of your open attempt and finish it. What is left out earns nothing.

    Give `answer_id` for one choice and `match` for matching. Otherwise `answer` is a text, a
    number, a list of answer ids, or an object with a value for each blank.
    """
    quiz = one_in(context, QUIZZES, open_course(context, course_id)["id"], quiz_id)
    attempt = ATTEMPTS.get(context, submission_id, equal("quiz_id", quiz_id), equal("user_id", ME))
    if not _is_open(context, quiz, attempt):
        raise ToolError(f"Attempt {submission_id} is finished or out of time. Start another.")
    if validation_token not in (None, attempt["validation_token"]):
        raise ToolError("That is not the validation_token that this attempt was started with.")
    questions = {each["id"]: each for each in QUESTIONS.where(context, quiz_id=quiz_id)}
    if len({response.question_id for response in answers}) < len(answers):
        raise ToolError("Answer each question once.")
    marked = [_marked(quiz, questions, response) for response in answers]
    waiting = any(row["points"] is None for row in marked)
    result = {
        "score": sum(number(row["points"]) for row in marked),
        "finished_at": context.now,
        "workflow_state": "pending_review" if waiting else "complete",
        "submission_data": marked,
    }
    return ATTEMPTS.update(context, submission_id, result)


def _is_open(context: Context, quiz: Row, attempt: Row) -> bool:
    spent = context.now - (attempt["started_at"] or context.now)
    in_time = not quiz.get("time_limit") or spent <= timedelta(minutes=float(quiz["time_limit"]))
    return attempt["workflow_state"] == _OPEN and in_time


def _marked(quiz: Row, questions: dict[int, Row], response: Response) -> Row:
    if (question := questions.get(response.question_id)) is None:
        raise not_found("question", response.question_id, map(str, questions))
    if response.value is None:
        raise ToolError(f"Give question {question['id']} an answer, an answer_id or a match.")
    row = {"question_id": question["id"], "answer": response.value}
    try:
        earned = share(question, response.value)
    except ToolError as error:
        raise ToolError(f"Question {question['id']}: {error}") from None
    # A survey has no wrong answers: a graded one pays for taking part.
    surveys = {"survey": Decimal(0), "graded_survey": Decimal(1)}
    earned = surveys.get(quiz.get("quiz_type", ""), earned)
    if earned is None:
        return row | {"points": None}
    verdict = question.get("correct_comments" if earned == 1 else "incorrect_comments")
    comments = " ".join(filter(None, [verdict, question.get("neutral_comments")]))
    points = rounded(earned * number(question.get("points_possible")))
    return row | given(points=points, comments=comments or None)
