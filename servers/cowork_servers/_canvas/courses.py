"""Courses and their settings."""

from collections import Counter
from typing import Literal

from cowork_db import Row
from cowork_servers._canvas.gradebook import STUDENT, STUDYING
from cowork_servers._canvas.product import canvas
from cowork_servers._canvas.records import ACCOUNTS, COURSES, ENROLLMENTS, course_of
from cowork_servers._canvas.values import closing, filled, opening, zone
from cowork_servers._kit import Context, Count, Effect, ToolError, given, pick, without

_STATES = {
    "offer": "available",
    "claim": "unpublished",
    "conclude": "completed",
    "delete": "deleted",
    "undelete": "unpublished",
}


@canvas.tool(Effect.READS)
def canvas_list_courses(context: Context, include_ended: bool | None = None) -> Row:
    """List the platform's courses. Concluded ones are only counted, unless `include_ended`."""
    courses = existing(context)
    listed = [c for c in courses if include_ended or c["workflow_state"] != "completed"]
    return {"ended_left_out": len(courses) - len(listed), "courses": briefly(context, listed)}


@canvas.tool(Effect.READS)
def canvas_get_course(context: Context, course_id: Count) -> Row:
    """Get a course with its settings and syllabus."""
    return _counted(context, [course_of(context, course_id)])[0]


@canvas.tool(Effect.READS)
def canvas_get_syllabus(context: Context, course_id: Count) -> Row:
    """Get a course's syllabus."""
    course = course_of(context, course_id)
    return {"course_id": course_id} | pick(course, "name", "syllabus_body")


@canvas.tool(Effect.ADDS)
def canvas_create_course(
    context: Context,
    account_id: Count,
    name: str,
    course_code: str | None = None,
    start_at: str | None = None,
    end_at: str | None = None,
    license: str | None = None,
    is_public: bool | None = None,
    is_public_to_auth_users: bool | None = None,
    public_syllabus: bool | None = None,
    public_syllabus_to_auth: bool | None = None,
    public_description: str | None = None,
    allow_student_wiki_edits: bool | None = None,
    allow_wiki_comments: bool | None = None,
    allow_student_forum_attachments: bool | None = None,
    open_enrollment: bool | None = None,
    self_enrollment: bool | None = None,
    restrict_enrollments_to_course_dates: bool | None = None,
    term_id: Count | None = None,
    sis_course_id: str | None = None,
    integration_id: str | None = None,
    hide_final_grades: bool | None = None,
    apply_assignment_group_weights: bool | None = None,
    time_zone: str | None = None,
    syllabus_body: str | None = None,
) -> Row:
    """Create an unpublished course. To publish it, update it with the event `offer`."""
    if sis_course_id and COURSES.where(context, sis_course_id=sis_course_id):
        raise ToolError(f"Another course has the sis_course_id {sis_course_id[:200]!r}.")
    course = COURSES.insert(
        context,
        {
            "account_id": ACCOUNTS.get(context, account_id)["id"],
            "name": filled("name", name),
            "course_code": course_code,
            "enrollment_term_id": term_id,
            "workflow_state": "unpublished",
            "public_description": public_description,
            "syllabus_body": syllabus_body,
        },
        start_at=opening(context, start_at),
        end_at=closing(context, end_at),
        time_zone=zone(time_zone),
        license=license,
        is_public=is_public,
        is_public_to_auth_users=is_public_to_auth_users,
        public_syllabus=public_syllabus,
        public_syllabus_to_auth=public_syllabus_to_auth,
        allow_student_wiki_edits=allow_student_wiki_edits,
        allow_wiki_comments=allow_wiki_comments,
        allow_student_forum_attachments=allow_student_forum_attachments,
        open_enrollment=open_enrollment,
        self_enrollment=self_enrollment,
        restrict_enrollments_to_course_dates=restrict_enrollments_to_course_dates,
        sis_course_id=sis_course_id,
        integration_id=integration_id,
        hide_final_grades=hide_final_grades,
        apply_assignment_group_weights=apply_assignment_group_weights,
    )
    return _in_order(course)


@canvas.tool(Effect.CHANGES)
def canvas_update_course(
    context: Context,
    course_id: Count,
    name: str | None = None,
    course_code: str | None = None,
    start_at: str | None = None,
    end_at: str | None = None,
    event: Literal["offer", "claim", "conclude", "delete", "undelete"] | None = None,
    is_public: bool | None = None,
    is_public_to_auth_users: bool | None = None,
    public_syllabus: bool | None = None,
    public_syllabus_to_auth: bool | None = None,
    public_description: str | None = None,
    restrict_enrollments_to_course_dates: bool | None = None,
    time_zone: str | None = None,
    syllabus_body: str | None = None,
) -> Row:
    """Change the given fields of a course.

    The event `offer` publishes it, `claim` unpublishes it, and `undelete` restores it unpublished.
    """
    if event != "undelete":
        course_of(context, course_id)
    elif COURSES.get(context, course_id)["workflow_state"] != "deleted":
        raise ToolError(f"Course {course_id} is not deleted, so it cannot be restored.")
    fields = given(
        name=filled("name", name),
        course_code=course_code,
        workflow_state=event and _STATES[event],
        public_description=public_description,
        syllabus_body=syllabus_body,
    )
    settings = given(
        start_at=opening(context, start_at),
        end_at=closing(context, end_at),
        time_zone=zone(time_zone),
        is_public=is_public,
        is_public_to_auth_users=is_public_to_auth_users,
        public_syllabus=public_syllabus,
        public_syllabus_to_auth=public_syllabus_to_auth,
        restrict_enrollments_to_course_dates=restrict_enrollments_to_course_dates,
    )
    return _in_order(COURSES.update(context, course_id, fields, **settings))


@canvas.tool(Effect.CHANGES)
def canvas_delete_course(
    context: Context, course_id: Count, event: Literal["delete", "conclude"] = "delete"
) -> Row:
    """Delete a course, which can be restored later, or conclude it."""
    course = canvas_update_course(context, course_id, event=event)
    return pick(course, "id", "name", "workflow_state")


def existing(context: Context) -> list[Row]:
    return [course for course in COURSES.select(context) if course["workflow_state"] != "deleted"]


def briefly(context: Context, courses: list[Row]) -> list[Row]:
    """For a list: without the syllabus and the settings that were never set."""
    return [given(**without(course, "syllabus_body")) for course in _counted(context, courses)]


def _counted(context: Context, courses: list[Row]) -> list[Row]:
    uncounted = [course["id"] for course in courses if course["total_students"] is None]
    students = ENROLLMENTS.where(
        context, course_id=uncounted, type=STUDENT, enrollment_state=STUDYING
    )
    counts = Counter(student["course_id"] for student in students)
    return [
        course | {"total_students": course["total_students"] or counts[course["id"]]}
        for course in courses
    ]


def _in_order(course: Row) -> Row:
    """Refusing after the write undoes it."""
    start, end = course.get("start_at"), course.get("end_at")
    if start and end and end <= start:
        raise ToolError(f"The end ({end}) must be after the start ({start}).")
    return course
