"""Assignments and their groups."""

from cowork_db import Row
from cowork_servers._canvas.content import unlink
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import ASSIGNMENTS, GROUPS, SUBMISSIONS, all_in, one_in
from cowork_servers._canvas.submissions import statistics, submission_of
from cowork_servers._canvas.values import Points, closing, filled
from cowork_servers._kit import Context, Count, Effect, choose, given, pick

_SUBMISSION_TYPES = (
    *("online_text_entry", "online_url", "online_upload", "online_quiz", "on_paper", "none"),
    *("discussion_topic", "external_tool", "media_recording", "student_annotation"),
)


@canvas.tool(Effect.READS)
def canvas_list_assignments(
    context: Context, course_id: Count, include_submissions: bool | None = None
) -> list[Row]:
    """List a course's assignments.

    `include_submissions` adds your own submission to each, and statistics of everyone's.
    """
    assignments = all_in(context, ASSIGNMENTS, course_id)
    if include_submissions:
        for assignment in assignments:
            assignment["submission"] = submission_of(context, assignment, ME)
            assignment["submission_stats"] = statistics(context, assignment)
    return assignments


@canvas.tool(Effect.READS)
def canvas_get_assignment(
    context: Context, course_id: Count, assignment_id: Count, include_submission: bool | None = None
) -> Row:
    """Get an assignment. `include_submission` adds your own submission."""
    assignment = one_in(context, ASSIGNMENTS, course_id, assignment_id)
    if include_submission:
        assignment["submission"] = submission_of(context, assignment, ME)
    return assignment


@canvas.tool(Effect.READS)
def canvas_list_assignment_groups(context: Context, course_id: Count) -> list[Row]:
    """List a course's assignment groups, with their weights and assignments."""
    groups: dict[int, Row] = {
        group["id"]: group | {"assignments": []} for group in all_in(context, GROUPS, course_id)
    }
    for each in ASSIGNMENTS.where(context, assignment_group_id=list(groups)):
        brief = pick(each, "id", "name", "points_possible")
        groups[each["assignment_group_id"]]["assignments"].append(brief)
    return list(groups.values())


@canvas.tool(Effect.ADDS)
def canvas_create_assignment(
    context: Context,
    course_id: Count,
    name: str,
    description: str | None = None,
    due_at: str | None = None,
    points_possible: Points | None = None,
    submission_types: list[str] | None = None,
    allowed_extensions: list[str] | None = None,
    published: bool | None = None,
) -> Row:
    """Add an assignment to a course's first group. It is unpublished unless you say otherwise.

    `submission_types` are such as online_text_entry, online_url, online_upload and on_paper.
    """
    others, groups = all_in(context, ASSIGNMENTS, course_id), all_in(context, GROUPS, course_id)
    fields = {
        "course_id": course_id,
        "assignment_group_id": groups[0]["id"] if groups else None,
        "name": filled("name", name),
        "description": description,
        "due_at": closing(context, due_at),
        "points_possible": points_possible,
        "position": 1 + max((other["position"] or 0 for other in others), default=0),
    }
    kinds = [choose("submission type", kind, _SUBMISSION_TYPES) for kind in submission_types or ()]
    extensions = [extension.strip(". ").lower() for extension in allowed_extensions or ()]
    return ASSIGNMENTS.insert(
        context,
        fields,
        submission_types=kinds or None,
        allowed_extensions=extensions or None,
        published=bool(published),
    )


@canvas.tool(Effect.CHANGES)
def canvas_update_assignment(
    context: Context,
    course_id: Count,
    assignment_id: Count,
    name: str | None = None,
    description: str | None = None,
    due_at: str | None = None,
    points_possible: Points | None = None,
    published: bool | None = None,
) -> Row:
    """Change the given fields of an assignment. A new `due_at` decides anew what was late."""
    one_in(context, ASSIGNMENTS, course_id, assignment_id)
    fields = given(
        name=filled("name", name),
        description=description,
        due_at=closing(context, due_at),
        points_possible=points_possible,
    )
    if "due_at" in fields:
        context.db.execute(
            """UPDATE canvas.submissions SET late = submitted_at > %(due)s
               WHERE assignment_id = %(id)s AND late <> (submitted_at > %(due)s)""",
            {"id": assignment_id, "due": fields["due_at"]},
        )
    return ASSIGNMENTS.update(context, assignment_id, fields, **given(published=published))


@canvas.tool(Effect.CHANGES)
def canvas_delete_assignment(context: Context, course_id: Count, assignment_id: Count) -> Row:
    """Delete an assignment for good, with its submissions and its place in modules."""
    one_in(context, ASSIGNMENTS, course_id, assignment_id)
    unlink(context, "Assignment", assignment_id)
    gone = SUBMISSIONS.purge(context, "assignment_id", assignment_id)
    return {"deleted": ASSIGNMENTS.delete(context, assignment_id), "submissions_deleted": gone}
