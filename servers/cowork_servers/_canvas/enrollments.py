"""Who is in a course, and with what grades."""

from collections import Counter

from cowork_db import Row
from cowork_servers._canvas.gradebook import LETTERS, STUDENT, STUDYING, letter, with_grades
from cowork_servers._canvas.product import ME, PAGE_SIZE, canvas
from cowork_servers._canvas.records import (
    COURSES,
    ENROLLMENTS,
    USERS,
    all_in,
    course_of,
    one_in,
    with_users,
)
from cowork_servers._canvas.values import spread
from cowork_servers._kit import Context, Count, Effect, ToolError, among, choose, equal, page_of

_ROLES = [f"{role}Enrollment" for role in ("Student", "Teacher", "Ta", "Observer", "Designer")]
_STATES = ["active", "invited", "inactive", "completed"]


@canvas.tool(Effect.CHANGES)
def canvas_enroll_user(
    context: Context,
    course_id: Count,
    user_id: Count,
    role: str | None = None,
    enrollment_state: str | None = None,
) -> Row:
    """Enroll a user, or set the state of the enrollment that they have in that role.

    `role` is StudentEnrollment (the default), TeacherEnrollment, TaEnrollment, ObserverEnrollment
    or DesignerEnrollment. The state is active (the default), invited, inactive or completed.
    """
    course, user = course_of(context, course_id), USERS.get(context, user_id)
    who = {"course_id": course_id, "user_id": user_id, "type": role_named(role or STUDENT)}
    state = choose("enrollment state", enrollment_state or "active", _STATES)
    finished = context.now if state == "completed" else None
    for old in ENROLLMENTS.where(context, **who):
        if old["enrollment_state"] == state:
            return old
        fields = {"enrollment_state": state}
        return ENROLLMENTS.update(context, old["id"], fields, completed_at=finished)
    if course["workflow_state"] == "completed":
        raise ToolError(f"Course {course_id} is concluded, and takes no new enrollments.")
    if user.get("workflow_state") == "suspended":
        raise ToolError(f"The account of user {user_id} is suspended, and cannot be enrolled.")
    fields = {"role": str(who["type"]), "enrollment_state": state}
    return ENROLLMENTS.insert(context, who | fields, completed_at=finished)


@canvas.tool(Effect.CHANGES)
def canvas_unenroll_user(context: Context, course_id: Count, enrollment_id: Count) -> Row:
    """Delete an enrollment, by its id in the course's grades. The user's submissions are kept."""
    one_in(context, ENROLLMENTS, course_id, enrollment_id)
    return {"deleted": ENROLLMENTS.delete(context, enrollment_id)}


@canvas.tool(Effect.READS)
def canvas_get_course_grades(
    context: Context,
    course_id: Count,
    page: Count | None = None,
    per_page: Count | None = None,
    type: list[str] | None = None,
) -> Row:
    """List a course's enrollments with each user and each student's grades, up to 100 a page.

    `type` keeps only some roles, such as ["StudentEnrollment"]. Scores are percentages of the
    assignments' points: `current_score` of graded work only, `final_score` of all.
    """
    course = course_of(context, course_id)
    roles = among("type", map(role_named, type) if type else None)
    rows = ENROLLMENTS.select(context, equal("course_id", course_id), roles)
    found = page_of("enrollments", rows, page or 1, per_page or PAGE_SIZE, PAGE_SIZE)
    graded = with_grades(context, course, found["enrollments"])
    return found | {"enrollments": with_users(context, graded)}


@canvas.tool(Effect.READS)
def canvas_get_course_enrollment_counts(context: Context, course_id: Count) -> Row:
    """Count a course's enrollments by role, and within each role by state."""
    rows = all_in(context, ENROLLMENTS, course_id)
    roles = Counter(row["type"] for row in rows)
    states = {
        role: Counter(row["enrollment_state"] for row in rows if row["type"] == role)
        for role in roles
    }
    return {"total": len(rows), "by_type": roles, "by_type_and_state": states}


@canvas.tool(Effect.READS)
def canvas_get_course_grade_summary(context: Context, course_id: Count) -> Row:
    """Statistics of the active and completed students' scores, and a count of current letters."""
    course = course_of(context, course_id)
    rows = ENROLLMENTS.where(context, course_id=course_id, type=STUDENT, enrollment_state=STUDYING)
    grades = [row["grades"] for row in with_grades(context, course, rows)]
    letters = Counter(letter(each.get("current_score")) for each in grades)
    return {
        "students": len(grades),
        "current_score": spread(each.get("current_score") for each in grades),
        "final_score": spread(each.get("final_score") for each in grades),
        "letters": {name: letters[name] for name in LETTERS if letters[name]},
    }


@canvas.tool(Effect.READS)
def canvas_get_user_grades(context: Context, user_id: Count | None = None) -> list[Row]:
    """List your grades in each course that you study or studied, or those of `user_id`."""
    user = USERS.get(context, ME if user_id is None else user_id)
    found = []
    for enrollment in ENROLLMENTS.where(context, user_id=user["id"], type=STUDENT):
        course = COURSES.get(context, enrollment["course_id"])
        if course["workflow_state"] == "deleted":
            continue
        [row] = with_grades(context, course, [enrollment])
        if course.get("hide_final_grades") and user["id"] == ME:
            row["grades"] = {"hidden": True}
        found.append(row | {"course_name": course["name"], "course_code": course["course_code"]})
    return found


def role_named(name: str) -> str:
    """`teacher` stands for TeacherEnrollment."""
    short = {role.removesuffix("Enrollment").lower(): role for role in _ROLES}
    return short.get(name.strip().lower()) or choose("role", name, _ROLES)
