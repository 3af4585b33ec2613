"""The check of a sheet in an online spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from cowork_db import Change, Database, Row
from cowork_servers._excel.references import Reference
from cowork_servers._kit import ToolError
from cowork_servers._sheets.calculation import calculate
from cowork_servers._sheets.drive import ROLES
from cowork_servers._sheets.references import followed
from cowork_servers._sheets.values import Cell, Cells, place_of
from pytest_cowork._errors import TaskError
from pytest_cowork._grading import workbooks
from pytest_cowork._grading.check import SingleCheck
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.standing import called, last_made, row_of, standing
from pytest_cowork._grading.tables import Names, Rows, Table
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Percentage, Value, show

FOLDERS, SPREADSHEETS, SHEETS, CELLS, PERMISSIONS = (
    f"gsheet.{table}" for table in ("folders", "spreadsheets", "sheets", "cells", "permissions")
)


class OnlineSheet(SingleCheck):
    """A sheet of an online spreadsheet holds exactly these rows, with the options of `Sheet`.

    `spreadsheet` is the title or id of one that exists, or else the title of one to be made, in
    `folder` if that is given. `shared` maps addresses to the roles that they must end up with.
    """

    def __init__(
        self,
        spreadsheet: str,
        sheet: str,
        rows: Rows,
        *,
        key: Names = (),
        order_by: Names = (),
        columns: Names = (),
        free: Names = (),
        shared: Mapping[str, str] | None = None,
        folder: str | None = None,
    ) -> None:
        self._spreadsheet, self._sheet, self._folder_name = spreadsheet, sheet, folder
        self._name = f"OnlineSheet {spreadsheet}, sheet {sheet}"
        self._table = Table(rows, key, order_by, columns, free)
        self._shared = {squash(address): role for address, role in (shared or {}).items()}
        if not set(self._shared.values()) <= set(ROLES):
            raise TaskError(f"{self._name}: a role is one of {show(ROLES)}.")
        self._existing: Row | None = None
        self._folder: Row | None = None
        self._surveyed: dict[str, list[Row]] = {}

    def _survey(self, database: Database) -> None:
        self._existing = called(database, SPREADSHEETS, "title", self._spreadsheet)
        if self._folder_name:
            self._folder = called(database, FOLDERS, "name", self._folder_name)
            if self._existing or not self._folder:
                raise TaskError(f"{self._name}: `folder` must exist, and the spreadsheet must not.")
        if self._existing:
            for table in (SHEETS, CELLS, PERMISSIONS):
                query = f"SELECT * FROM {table} WHERE spreadsheet_id = %s"
                self._surveyed[table] = database.query(query, [self._existing["id"]])

    def _values(self) -> list[Value]:
        return self._table.values()

    def _names(self) -> list[str]:
        title = self._existing["title"] if self._existing else self._spreadsheet
        folder = [self._folder["name"]] if self._folder else []
        return [title, *folder, self._sheet, *self._table.header, *self._shared]

    def _judge(self, evidence: Evidence) -> Judgement:
        book = self._existing or last_made(SPREADSHEETS, self._spreadsheet, evidence.changes)
        if book is None:
            return Judgement.of([Finding("spreadsheets", show(self._spreadsheet), "no such one")])
        sheets, cells, permissions = (
            [
                row
                for row in standing(table, self._surveyed.get(table, ()), evidence._log)
                if row["spreadsheet_id"] == book["id"]
            ]
            for table in (SHEETS, CELLS, PERMISSIONS)
        )
        evidence.accept(*self._accounted(book["id"], sheets, evidence))
        content = self._content(sheets, cells, evidence._start.now)
        rest = [*self._access(permissions), *self._filing(book)]
        return Judgement.mean([content, Judgement.of(rest)]) if rest else content

    def _content(self, sheets: list[Row], cells: list[Row], now: datetime) -> Judgement:
        titles = [sheet["title"] for sheet in sheets]
        title = next((each for each in titles if squash(each) == squash(self._sheet)), None)
        if title is None:
            return Judgement.of([Finding("sheets", show(self._sheet), show(titles))])
        try:
            found = read_sheets(sheets, cells, now)[title]
        except ToolError as error:
            return Judgement.of([Finding("formulas", "results", str(error))])
        return self._table.judge(workbooks.grid_of(title, found), now.tzinfo)

    def _access(self, permissions: list[Row]) -> Iterator[Finding | None]:
        for address, role in self._shared.items():
            held = {row["role"] for row in permissions if _holder(row) == address}
            yield None if held == {role} else Finding(address, show(role), show(sorted(held)))

    def _filing(self, book: Row) -> Iterator[Finding | None]:
        if self._folder:
            wrong = Finding("folder", show(self._folder["id"]), show(book["folder_id"]))
            yield None if book["folder_id"] == self._folder["id"] else wrong

    def _accounted(self, book_id: str, sheets: list[Row], evidence: Evidence) -> Iterator[Change]:
        """All that is in a new spreadsheet, and only the checked sheet of one that existed."""
        at_start = self._surveyed.get(SHEETS, [])
        mine = {s["id"] for s in (*at_start, *sheets) if squash(s["title"]) == squash(self._sheet)}
        others = {
            sheet["id"] for sheet in at_start if squash(sheet["title"]) != squash(self._sheet)
        }
        for change in evidence.changes:
            row = row_of(change)
            if row.get("id" if change.table == SPREADSHEETS else "spreadsheet_id") != book_id:
                continue
            if change.table == PERMISSIONS:
                accounted = _holder(row) in {*self._shared, squash(evidence._start.owner)}
            elif change.table == CELLS:
                accounted = row["sheet_id"] in mine or only_follows(change, [self._sheet])
            else:
                accounted = change.table == SHEETS and row["id"] in mine - others
            if accounted or (not self._existing and change.table != PERMISSIONS):
                yield change


def read_sheets(
    sheets: Iterable[Row], cells: Iterable[Row], now: datetime
) -> dict[str, workbooks.Cells]:
    """Each sheet's cells, with every formula calculated."""
    by_id: dict[int, Cells] = {}
    for row in cells:
        by_id.setdefault(row["sheet_id"], {})[place_of(row)] = Cell.of(row)
    typed = {sheet["title"]: by_id.get(sheet["id"], {}) for sheet in sheets}
    return {
        title: {place: _found(value, typed[title].get(place)) for place, value in values.items()}
        for title, values in calculate(typed, now).items()
    }


def only_follows(change: Change, sheets: Iterable[str]) -> bool:
    """Whether a formula changed only in its ranges on these sheets, as when rows move there."""
    titles = {squash(title) for title in sheets}

    def blanked(reference: Reference) -> Reference:
        return Reference(None, "moved") if squash(reference.sheet or "") in titles else reference

    cells = [Cell.of(row) for row in (change.before, change.after) if row]
    formulas = [followed(cell.text, blanked) for cell in cells if cell.is_formula]
    return len(formulas) == 2 and formulas[0] == formulas[1]


def _found(value: object, cell: Cell | None) -> object:
    if cell is None or isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if workbooks.shows_percent(cell.pattern or ""):
        return Percentage(value)
    # As it was typed, since `1.10` may be a code as well as a number.
    return value if cell.is_formula else cell.text


def _holder(permission: Row) -> str:
    return squash(permission["email_address"] or "")
