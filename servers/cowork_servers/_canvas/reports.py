"""Reports on an account, written to the workspace as CSV files."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple

from cowork_db import Row
from cowork_servers._canvas.accounts import courses_under
from cowork_servers._canvas.gradebook import STUDENT, with_grades
from cowork_servers._canvas.product import canvas
from cowork_servers._canvas.records import ACCOUNTS, ENROLLMENTS, FILES, REPORTS, with_users
from cowork_servers._kit import Context, Count, Effect, choose

_PARAMETERS = {"course_id": "id", "enrollment_term_id": "enrollment_term_id"}
_COURSE = ("course_id", "course_code", "course_name")
_PERSON = ("user_id", "sis_user_id", "name", "email")


class _Report(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: Callable[[Context, Row], list[Row]]
    """The lines for one course."""


def _people(context: Context, enrollments: list[Row]) -> list[Row]:
    return [row | (row["user"] or {}) for row in with_users(context, enrollments)]


def _grades(context: Context, course: Row) -> list[Row]:
    students = ENROLLMENTS.where(context, course_id=course["id"], type=STUDENT)
    return [row | row["grades"] for row in _people(context, with_grades(context, course, students))]


def _enrollments(context: Context, course: Row) -> list[Row]:
    rows = _people(context, ENROLLMENTS.where(context, course_id=course["id"]))
    return [row | {"enrollment_id": row["id"]} for row in rows]


def _storage(context: Context, course: Row) -> list[Row]:
    files = FILES.where(context, course_id=course["id"])
    return [{"files": len(files), "bytes": sum(file["size"] or 0 for file in files)}]


def _unpublished(_: Context, course: Row) -> list[Row]:
    return [course] if course["workflow_state"] == "unpublished" else []


_REPORTS = {
    "grade_export_csv": _Report(
        "Each student's scores",
        (*_PERSON, "enrollment_state", "current_score", "final_score"),
        _grades,
    ),
    "provisioning_csv": _Report(
        "Every enrollment", ("enrollment_id", *_PERSON, "type", "enrollment_state"), _enrollments
    ),
    "course_storage_csv": _Report("Each course's files", ("files", "bytes"), _storage),
    "unpublished_courses_csv": _Report("Unpublished courses", ("start_at", "end_at"), _unpublished),
}


@canvas.tool(Effect.READS)
def canvas_get_account_reports(context: Context, account_id: Count) -> list[Row]:
    """List the reports that can be made for an account, each with its last run."""
    runs = REPORTS.where(context, account_id=ACCOUNTS.get(context, account_id)["id"])
    last = {run["report"]: run for run in runs}
    return [
        {
            "report": name,
            "title": report.title,
            "columns": [*_COURSE, *report.columns],
            "parameters": list(_PARAMETERS),
            "last_run": last.get(name),
        }
        for name, report in _REPORTS.items()
    ]


@canvas.tool(Effect.ADDS)
def canvas_create_account_report(
    context: Context, account_id: Count, report: str, parameters: dict[str, Any] | None = None
) -> Row:
    """Make a report on an account's courses, as a new CSV file in the workspace.

    `report` is grade_export_csv, provisioning_csv, course_storage_csv or unpublished_courses_csv.
    `parameters` may narrow it to a `course_id` or an `enrollment_term_id`.
    """
    name, courses = choose("report", report, _REPORTS), courses_under(context, account_id)
    for parameter, value in (parameters or {}).items():
        column = _PARAMETERS[choose("report parameter", parameter, _PARAMETERS)]
        choose(parameter, str(value), dict.fromkeys(str(course[column]) for course in courses))
        courses = [course for course in courses if str(course[column]) == str(value).strip()]
    lines, text = list(_lines(context, _REPORTS[name], courses)), io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([(*_COURSE, *_REPORTS[name].columns), *lines])
    paths = (f"reports/{name.removesuffix('_csv')}_{number}.csv" for number in count(1))
    path = next(path for path in paths if not context.workspace.exists(path))
    context.workspace.write(path, text.getvalue().encode())
    run = {"account_id": account_id, "report": name, "parameters": parameters, "status": "complete"}
    run |= {"row_count": len(lines), "file_path": path}
    return REPORTS.insert(context, run) if REPORTS.has(context, "file_path") else run


def _lines(context: Context, report: _Report, courses: list[Row]) -> Iterator[list[object]]:
    for course in courses:
        for row in report.rows(context, course):
            cells = [course["id"], course["course_code"], course["name"]]
            yield [_as_text(cell) for cell in (*cells, *map(row.get, report.columns))]


def _as_text(cell: object) -> object:
    """A spreadsheet must not take a name for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
