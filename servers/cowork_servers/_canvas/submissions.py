"""Handing work in, and grading it. A user has at most one submission for an assignment."""

from pathlib import PurePosixPath
from typing import Literal

from cowork_db import Row
from cowork_servers._canvas.files import reference, upload
from cowork_servers._canvas.gradebook import EXCUSED, STUDENT, STUDYING, read_grade
from cowork_servers._canvas.product import ME, PAGE_SIZE, canvas
from cowork_servers._canvas.records import (
    ASSIGNMENTS,
    ENROLLMENTS,
    FILES,
    SUBMISSIONS,
    USERS,
    is_published,
    one_in,
    open_course,
    with_users,
)
from cowork_servers._canvas.values import spread
from cowork_servers._kit import Context, Count, Effect, ToolError, equal, given, page_of, pick

_CARRIED_BY = {"online_text_entry": "body", "online_url": "url", "online_upload": "file_ids"}
_MOST_FILES = 20


@canvas.tool(Effect.READS)
def canvas_get_submission(
    context: Context, course_id: Count, assignment_id: Count, user_id: Count | None = None
) -> Row:
    """Get a user's submission with its comments. Without `user_id`, your own."""
    assignment = one_in(context, ASSIGNMENTS, course_id, assignment_id)
    user = USERS.get(context, ME if user_id is None else user_id)
    return with_users(context, [submission_of(context, assignment, user["id"])])[0]


@canvas.tool(Effect.READS)
def canvas_list_submissions(
    context: Context,
    course_id: Count,
    assignment_id: Count,
    page: Count | None = None,
    per_page: Count | None = None,
) -> Row:
    """List an assignment's submissions, up to 100 a page.

    A student who has neither handed in nor been graded has none.
    """
    one_in(context, ASSIGNMENTS, course_id, assignment_id)
    rows = SUBMISSIONS.select(context, equal("assignment_id", assignment_id))
    found = page_of("submissions", rows, page or 1, per_page or PAGE_SIZE, PAGE_SIZE)
    return found | {"submissions": with_users(context, found["submissions"])}


@canvas.tool(Effect.READS)
def canvas_get_assignment_submission_stats(
    context: Context, course_id: Count, assignment_id: Count
) -> Row:
    """Count an assignment's submitted, graded and late work, and give statistics of its scores.

    `not_submitted` counts active and completed students who handed nothing in and are not excused.
    """
    assignment = one_in(context, ASSIGNMENTS, course_id, assignment_id)
    about = pick(assignment, "id", "name", "points_possible", "due_at")
    return about | statistics(context, assignment)


@canvas.tool(Effect.CHANGES)
def canvas_submit_assignment(
    context: Context,
    course_id: Count,
    assignment_id: Count,
    submission_type: Literal["online_text_entry", "online_url", "online_upload"],
    body: str | None = None,
    url: str | None = None,
    file_ids: list[Count] | None = None,
) -> Row:
    """Hand in your own work: a `body`, a `url` or uploaded `file_ids`, as the type says.

    It replaces your earlier attempt.
    """
    assignment = _accepting(context, course_id, assignment_id, submission_type)
    carrier = _CARRIED_BY[submission_type]
    if list(given(body=body or None, url=url or None, file_ids=file_ids or None)) != [carrier]:
        raise ToolError(f"A submission of the type {submission_type} takes `{carrier}` alone.")
    if url and not url.lower().startswith(("http://", "https://")):
        raise ToolError("The url must begin with http:// or https://.")
    if len(file_ids or ()) > _MOST_FILES:
        raise ToolError(f"A submission has {_MOST_FILES} files at most.")
    files = [FILES.get(context, file_id) for file_id in dict.fromkeys(file_ids or ())]
    work = {"submission_type": submission_type, "body": body or None, "url": url or None}
    return _hand_in(context, assignment, work, files)


@canvas.tool(Effect.CHANGES)
def canvas_submit_assignment_with_file(
    context: Context,
    course_id: Count,
    assignment_id: Count,
    file_path: str,
    comment: str | None = None,
) -> Row:
    """Upload a file from the workspace and hand it in as your own work."""
    assignment = _accepting(context, course_id, assignment_id, "online_upload")
    work = {"submission_type": "online_upload", "body": None, "url": None}
    return _hand_in(context, assignment, work, [upload(context, file_path)], comment)


@canvas.tool(Effect.CHANGES)
def canvas_submit_grade(
    context: Context,
    course_id: Count,
    assignment_id: Count,
    user_id: Count,
    grade: float | str,
    comment: str | None = None,
) -> Row:
    """Grade a student's work, replacing any earlier grade, and add a comment if one is given.

    `grade` is points, a percentage such as "85%", a letter, "complete", "incomplete" or "excused".
    """
    assignment = one_in(context, ASSIGNMENTS, course_id, assignment_id)
    old = submission_of(context, assignment, USERS.get(context, user_id)["id"])
    enrolled = ENROLLMENTS.where(context, course_id=course_id, user_id=user_id, type=STUDENT)
    if "id" not in old and not enrolled:
        raise ToolError(f"User {user_id} is not a student of course {course_id}.")
    text, score = read_grade(grade, assignment["points_possible"])
    fields = {"grade": text, "score": score, "graded_at": context.now, "workflow_state": "graded"}
    return _save(context, old, fields, comment, grader_id=ME)


def submission_of(context: Context, assignment: Row, user_id: int) -> Row:
    """The stored submission, or one with no id that says that there is none."""
    whose = {"assignment_id": assignment["id"], "user_id": user_id}
    blank = whose | {"course_id": assignment["course_id"], "workflow_state": "unsubmitted"}
    return [blank, *SUBMISSIONS.where(context, **whose)][-1]


def statistics(context: Context, assignment: Row) -> Row:
    rows = SUBMISSIONS.where(context, assignment_id=assignment["id"])
    students = ENROLLMENTS.where(
        context, course_id=assignment["course_id"], type=STUDENT, enrollment_state=STUDYING
    )
    settled = {row["user_id"] for row in rows if row["submitted_at"] or row["grade"] == EXCUSED}
    return {
        "total": len(rows),
        "submitted": sum(row["submitted_at"] is not None for row in rows),
        "graded": sum(row["workflow_state"] == "graded" for row in rows),
        "needs_grading": sum(row["workflow_state"] == "submitted" for row in rows),
        "late": sum(bool(row["late"]) for row in rows),
        "not_submitted": len({student["user_id"] for student in students} - settled),
        "scores": spread(row["score"] for row in rows),
    }


def _accepting(context: Context, course_id: int, assignment_id: int, kind: str) -> Row:
    assignment = one_in(context, ASSIGNMENTS, open_course(context, course_id)["id"], assignment_id)
    if not is_published(assignment):
        raise ToolError(f"Assignment {assignment_id} is not published, and takes no work yet.")
    if kind not in (kinds := assignment.get("submission_types") or [kind]):
        raise ToolError(f"Assignment {assignment_id} takes only {kinds}, not {kind}.")
    return assignment


def _hand_in(
    context: Context, assignment: Row, work: Row, files: list[Row], comment: str | None = None
) -> Row:
    """An earlier grade stands until the new attempt is graded."""
    allowed = assignment.get("allowed_extensions")
    for name in (file["filename"] or "" for file in files):
        if allowed and PurePosixPath(name).suffix[1:].lower() not in allowed:
            raise ToolError(f"{name} is not allowed. This assignment takes only {allowed} files.")
    old = submission_of(context, assignment, ME)
    fields = work | {
        "submitted_at": context.now,
        "workflow_state": "submitted",
        "attempt": (old.get("attempt") or 0) + 1,
        "late": context.now > (assignment["due_at"] or context.now),
    }
    return _save(context, old, fields, comment, attachments=[*map(reference, files)] or None)


def _save(context: Context, old: Row, fields: Row, comment: str | None, **ours: object) -> Row:
    if comment:
        new = {"author_id": ME, "comment": comment, "created_at": context.now}
        fields = fields | {"submission_comments": [*(old.get("submission_comments") or ()), new]}
    if "id" in old:
        return SUBMISSIONS.update(context, old["id"], fields, **ours)
    return SUBMISSIONS.insert(context, old | fields, **ours)
