"""The tree of accounts, and the courses and users in each."""

from typing import Literal, NamedTuple

from cowork_db import Row
from cowork_servers._canvas.courses import briefly, existing
from cowork_servers._canvas.product import canvas
from cowork_servers._canvas.records import ACCOUNTS, COURSES, ENROLLMENTS, USERS, with_users
from cowork_servers._kit import (
    Context,
    Count,
    Effect,
    Filter,
    ToolError,
    among,
    choose,
    contains,
    page_of,
)

_MOST_USERS = 20
_USER_ORDER = {"username": "sortable_name", "sis_id": "sis_user_id"}
_USER_TEXTS = ("name", "sortable_name", "login_id", "email", "sis_user_id")
_COURSE_TEXTS = ("name", "course_code", "sis_course_id")


class _Search(NamedTuple):
    account_id: int | None = None
    term: str | None = None
    sort: str | None = None
    order: str | None = None


@canvas.tool(Effect.READS)
def canvas_get_account(context: Context, account_id: Count) -> Row:
    """Get an account. The root account is usually 1."""
    return ACCOUNTS.get(context, account_id)


@canvas.tool(Effect.READS)
def canvas_list_sub_accounts(context: Context, account_id: Count) -> list[Row]:
    """List the accounts directly below one."""
    return ACCOUNTS.where(context, parent_account_id=ACCOUNTS.get(context, account_id)["id"])


@canvas.tool(Effect.READS)
def canvas_list_account_courses(
    context: Context,
    account_id: Count,
    with_enrollments: bool | None = None,
    published: bool | None = None,
    completed: bool | None = None,
    search_term: str | None = None,
    sort: Literal["course_name", "sis_course_id", "teacher", "account_name"] | None = None,
    order: Literal["asc", "desc"] | None = None,
) -> list[Row]:
    """List the courses of an account and those below it, with their teachers.

    Each flag keeps the courses for which it is true, or false. `search_term` is part of a name,
    code or SIS id.
    """
    searched = contains([c for c in _COURSE_TEXTS if COURSES.has(context, c)], search_term)
    matching = {course["id"] for course in COURSES.select(context, searched)}
    peopled = context.db.execute("SELECT DISTINCT course_id FROM canvas.enrollments").fetchall()
    courses = [
        course
        for course in courses_under(context, account_id)
        if course["id"] in matching
        and with_enrollments in (None, {"course_id": course["id"]} in peopled)
        and published in (None, course["workflow_state"] in ("available", "completed"))
        and completed in (None, course["workflow_state"] == "completed")
    ]
    listed = _with_names(context, briefly(context, courses))
    if sort:
        column = {"course_name": "name", "teacher": "teachers"}.get(sort, sort)
        listed.sort(key=lambda course: str(course.get(column) or "").casefold())
    return listed[::-1] if order == "desc" else listed


@canvas.tool(Effect.READS)
def canvas_list_account_users(
    context: Context,
    session_id: str | None = None,
    account_id: Count | None = None,
    search_term: str | None = None,
    sort: Literal["username", "email", "sis_id", "last_login"] | None = None,
    order: Literal["asc", "desc"] | None = None,
    page: Count = 1,
    per_page: Count = 20,
) -> Row:
    """List the users of an account and those below it, or all users, up to 20 a page.

    `search_term` is part of a name, login, email or SIS id. A result's `session_id` stands for
    its account, term and order: give it with another `page` to go on.
    """
    sessions = context.once(_sessions)
    earlier = sessions[choose("session", session_id, sessions)] if session_id else _Search()
    search = _Search(
        earlier.account_id if account_id is None else account_id,
        search_term or earlier.term,
        sort or earlier.sort,
        order or earlier.order,
    )
    column = _USER_ORDER.get(search.sort or "", search.sort or "id")
    if not USERS.has(context, column):
        raise ToolError(f"This platform's database has no {column} to sort users by.")
    users = USERS.select(
        context,
        members(context, search.account_id),
        contains([c for c in _USER_TEXTS if USERS.has(context, c)], search.term),
        order=[f"-{column}" if search.order == "desc" else column],
    )
    name = next((n for n, each in sessions.items() if each == search), f"users-{len(sessions) + 1}")
    sessions[name] = search
    return {"session_id": name} | page_of("users", users, page, per_page, _MOST_USERS)


def courses_under(context: Context, account_id: int) -> list[Row]:
    accounts = _subtree(context, account_id)
    return [c for c in existing(context) if accounts is None or c["account_id"] in accounts]


def members(context: Context, account_id: int | None) -> Filter:
    """The users who belong to an account."""
    if account_id is None or (accounts := _subtree(context, account_id)) is None:
        return None
    if USERS.has(context, "account_id"):
        return among("account_id", accounts)
    courses = [course["id"] for course in courses_under(context, account_id)]
    return among("id", {row["user_id"] for row in ENROLLMENTS.where(context, course_id=courses)})


def _subtree(context: Context, account_id: int) -> list[int] | None:
    """The account and those below it. None stands for them all."""
    accounts, found = ACCOUNTS.select(context)[:], [ACCOUNTS.get(context, account_id)["id"]]
    for parent in found:
        found += [
            a["id"] for a in accounts if a["parent_account_id"] == parent and a["id"] not in found
        ]
    return None if len(found) == len(accounts) else found


def _with_names(context: Context, courses: list[Row]) -> list[Row]:
    accounts = {account["id"]: account["name"] for account in ACCOUNTS.select(context)}
    ids = [course["id"] for course in courses]
    teachers = with_users(
        context, ENROLLMENTS.where(context, course_id=ids, type="TeacherEnrollment")
    )
    for course in courses:
        own = [each["user"] for each in teachers if each["course_id"] == course["id"]]
        course["teachers"] = [user["name"] for user in own if user]
        course["account_name"] = accounts.get(course.get("account_id"))
    return courses


def _sessions(_: Context) -> dict[str, _Search]:
    return {}
