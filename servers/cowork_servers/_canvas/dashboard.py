"""What concerns the user now: their courses, deadlines, events and news."""

from collections import Counter
from collections.abc import Iterator

from cowork_db import Row
from cowork_servers._canvas.discussions import is_visible
from cowork_servers._canvas.gradebook import STUDENT
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import (
    ANNOUNCEMENTS,
    ASSIGNMENTS,
    CONVERSATIONS,
    COURSES,
    ENROLLMENTS,
    EVENTS,
    SUBMISSIONS,
    TOPICS,
    is_published,
)
from cowork_servers._canvas.values import closing, opening
from cowork_servers._kit import Context, Count, Effect, ToolError, between, pick

_GRADERS = {"TeacherEnrollment", "TaEnrollment"}
_MOST_NOTIFICATIONS = 50


@canvas.tool(Effect.READS)
def canvas_get_dashboard_cards(context: Context) -> list[Row]:
    """List the running courses in which you are active, with your roles in each."""
    mine = ENROLLMENTS.where(context, user_id=ME, enrollment_state="active")
    ids = [row["course_id"] for row in mine]
    return [
        pick(course, "id", "name", "course_code")
        | {"roles": [row["type"] for row in mine if row["course_id"] == course["id"]]}
        for course in COURSES.where(context, id=ids, workflow_state="available")
    ]


@canvas.tool(Effect.READS)
def canvas_get_dashboard(context: Context) -> Row:
    """Get your courses, the work that you have to grade or hand in, and your unread count."""
    cards = canvas_get_dashboard_cards(context)
    taught = _assignments(context, [card for card in cards if _GRADERS & {*card["roles"]}])
    studied = _assignments(context, [card for card in cards if STUDENT in card["roles"]])
    waiting = SUBMISSIONS.where(
        context, assignment_id=[each["id"] for each in taught], workflow_state="submitted"
    )
    counts = Counter(row["assignment_id"] for row in waiting)
    mine = SUBMISSIONS.where(context, user_id=ME, workflow_state=["submitted", "graded"])
    done = {row["assignment_id"] for row in mine}
    return {
        "courses": cards,
        "to_grade": [a | {"needs_grading": counts[a["id"]]} for a in taught if counts[a["id"]]],
        "to_submit": [assignment for assignment in studied if assignment["id"] not in done],
        "unread_conversations": len(CONVERSATIONS.where(context, workflow_state="unread")),
    }


@canvas.tool(Effect.READS)
def canvas_get_upcoming_assignments(context: Context, limit: Count | None = None) -> Row:
    """List the assignments still to fall due in your courses, soonest first: 10, or `limit`."""
    assignments = _assignments(context, canvas_get_dashboard_cards(context))
    ahead = [each for each in assignments if each["due_at"] and each["due_at"] >= context.now]
    listed = sorted(ahead, key=lambda each: each["due_at"])[: 10 if limit is None else limit]
    return {"total": len(ahead), "remaining": len(ahead) - len(listed), "assignments": listed}


@canvas.tool(Effect.READS)
def canvas_list_calendar_events(
    context: Context, start_date: str | None = None, end_date: str | None = None
) -> list[Row]:
    """List the platform's events that touch a period, earliest first. Both dates are included."""
    first, last = opening(context, start_date), closing(context, end_date)
    if first and last and last < first:
        raise ToolError("end_date must not be before start_date.")
    events = EVENTS.select(context, between("start_at", None, last), order=["start_at"])
    return [e for e in events if not first or (e["end_at"] or e["start_at"] or first) >= first]


@canvas.tool(Effect.READS)
def canvas_list_notifications(context: Context) -> Row:
    """List the 50 latest of your courses' posts, your grades and your unread conversations."""
    news = [each for each in _news(context) if each["at"]]
    listed = sorted(news, key=lambda each: each["at"], reverse=True)[:_MOST_NOTIFICATIONS]
    return {"total": len(news), "remaining": len(news) - len(listed), "notifications": listed}


def _assignments(context: Context, courses: list[Row]) -> list[Row]:
    names = {course["id"]: course["name"] for course in courses}
    return [
        pick(each, "id", "name", "due_at", "points_possible", "course_id")
        | {"course_name": names[each["course_id"]]}
        for each in ASSIGNMENTS.where(context, course_id=list(names))
        if is_published(each)
    ]


def _news(context: Context) -> Iterator[Row]:
    cards = canvas_get_dashboard_cards(context)
    for kind, table in (("Announcement", ANNOUNCEMENTS), ("DiscussionTopic", TOPICS)):
        for post in table.where(context, course_id=[card["id"] for card in cards]):
            if is_visible(context, post):
                about = pick(post, "id", "course_id", "title", "message")
                yield {"type": kind, "at": post.get("posted_at"), **about}
    assignments = {each["id"]: each for each in _assignments(context, cards)}
    for row in SUBMISSIONS.where(context, user_id=ME, assignment_id=list(assignments)):
        each = assignments[row["assignment_id"]]
        about = {"id": each["id"], "course_id": each["course_id"], "title": each["name"]}
        yield {"type": "Grade", "at": row["graded_at"], **about, "grade": row["grade"]}
    for row in CONVERSATIONS.where(context, workflow_state="unread"):
        about = {"id": row["id"], "title": row["subject"], "message": row["last_message"]}
        yield {"type": "Conversation", "at": row["last_message_at"], **about}
