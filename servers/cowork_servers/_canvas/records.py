"""The platform's tables, in a database that may lack those tables and columns that we added."""

from collections.abc import Iterable, Mapping
from typing import Any

from cowork_db import Row
from cowork_servers._kit import Context, Table, ToolError, among, equal, given

MAX_TEXT = 100_000


class Records(Table):
    """A write says which of `ours` this database has no column for, under `not_stored`."""

    def has(self, context: Context, column: str = "id") -> bool:
        return self.name in context.once(_tables) and column in self.columns(context)

    def require(self, context: Context) -> None:
        if not self.has(context):
            raise ToolError(f"This platform's database cannot hold a {self.what}.")

    def where(self, context: Context, **values: object) -> list[Row]:
        """The rows with these values, or with one of a list of them, in order of position or id.

        There are none if the table or one of the columns is missing.
        """
        if not all(self.has(context, column) for column in values):
            return []
        filters = (among(c, v) if isinstance(v, list) else equal(c, v) for c, v in values.items())
        order = ["position"] if "position" in self.columns(context) else []
        return self.select(context, *filters, order=order)[:]

    def insert(self, context: Context, values: Mapping[str, Any], **ours: Any) -> Row:
        _require_short({**values, **ours})
        return _noting(super().insert(context, values, **ours), given(**ours))

    def update(self, context: Context, key: object, values: Mapping[str, Any], **ours: Any) -> Row:
        _require_short({**values, **ours})
        if ours and not values and not ours.keys() & self.columns(context).keys():
            raise ToolError(f"This platform's database has no {', '.join(ours)} of a {self.what}.")
        return _noting(super().update(context, key, values, **ours), given(**ours))

    def purge(self, context: Context, column: str, value: int) -> int:
        """Delete the rows that belong to something, and count them."""
        statement = f"DELETE FROM {self.name} WHERE {column} = %s"
        return context.db.execute(statement, [value]).rowcount


ACCOUNTS = Records("canvas.accounts", "account")
ANNOUNCEMENTS = Records("canvas.announcements", "announcement")
ASSIGNMENTS = Records("canvas.assignments", "assignment")
ATTEMPTS = Records("canvas.quiz_submissions", "quiz submission")
COMPLETIONS = Records("canvas.module_item_completions", "module item's completion")
CONVERSATIONS = Records("canvas.conversations", "conversation")
COURSES = Records("canvas.courses", "course")
ENROLLMENTS = Records("canvas.enrollments", "enrollment")
ENTRIES = Records("canvas.discussion_entries", "reply to a discussion")
EVENTS = Records("canvas.calendar_events", "calendar event")
FILES = Records("canvas.files", "file")
FOLDERS = Records("canvas.folders", "folder")
GROUPS = Records("canvas.assignment_groups", "assignment group")
ITEMS = Records("canvas.module_items", "module item")
MODULES = Records("canvas.modules", "module")
PAGES = Records("canvas.pages", "page", key="url")
QUESTIONS = Records("canvas.quiz_questions", "question")
QUIZZES = Records("canvas.quizzes", "quiz")
REPORTS = Records("canvas.account_reports", "report")
RUBRICS = Records("canvas.rubrics", "rubric")
SUBMISSIONS = Records("canvas.submissions", "submission")
TOPICS = Records("canvas.discussion_topics", "discussion topic")
USERS = Records("canvas.users", "user")


def course_of(context: Context, course_id: int) -> Row:
    course = COURSES.get(context, course_id)
    if course["workflow_state"] == "deleted":
        raise ToolError(f"Course {course_id} is deleted. Update it with the event `undelete`.")
    return course


def open_course(context: Context, course_id: int) -> Row:
    """The course, if it takes a learner's work now."""
    course = course_of(context, course_id)
    if course["workflow_state"] == "completed":
        raise ToolError(f"Course {course_id} is concluded. Update it with the event `offer`.")
    start, end = course.get("start_at") or context.now, course.get("end_at") or context.now
    if course.get("restrict_enrollments_to_course_dates") and not start <= context.now <= end:
        raise ToolError(f"Course {course_id} takes work only between its start and its end.")
    return course


def all_in(context: Context, table: Records, course_id: int) -> list[Row]:
    return table.where(context, course_id=course_of(context, course_id)["id"])


def one_in(context: Context, table: Records, course_id: int, key: object) -> Row:
    return table.get(context, key, equal("course_id", course_of(context, course_id)["id"]))


def with_users(context: Context, rows: Iterable[Row], column: str = "user_id") -> list[Row]:
    """Each row with the person that its column names."""
    rows = list(rows)
    users = USERS.where(context, id=[row.get(column) for row in rows])
    people = {
        user["id"]: {name: user.get(name) for name in ("name", "email", "sis_user_id")}
        for user in users
    }
    return [row | {column.removesuffix("_id"): people.get(row.get(column))} for row in rows]


def is_published(row: Row) -> bool:
    return row.get("published") is not False


def _tables(context: Context) -> set[str]:
    found = context.db.execute(
        "SELECT table_name FROM information_schema.tables WHERE table_schema = 'canvas'"
    )
    return {f"canvas.{row['table_name']}" for row in found}


def _require_short(values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        if not isinstance(value, bytes) and len(str(value)) > MAX_TEXT:
            raise ToolError(f"{name} is too long. The limit is {MAX_TEXT:,} characters.")


def _noting(row: Row, ours: Row) -> Row:
    missing = [name for name in ours if name not in row]
    return row | {"not_stored": missing} if missing else row
