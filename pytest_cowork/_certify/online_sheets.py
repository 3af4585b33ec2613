"""Alterations of what a solution did to online spreadsheets."""

from collections.abc import Iterator
from itertools import count

from cowork_db import Change, Database, Row
from pytest_cowork._certify import cells
from pytest_cowork._certify.alteration import UNUSED_ID, Alteration
from pytest_cowork._certify.amendments import (
    Amendment,
    by_owner,
    deleted,
    inserted,
    left_in,
    undone,
    updated,
)
from pytest_cowork._certify.grids import Cells, Rows
from pytest_cowork._certify.mail import STRANGER
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.key import Key
from pytest_cowork._grading.online_sheets import (
    CELLS,
    PERMISSIONS,
    SHEETS,
    SPREADSHEETS,
    OnlineSheet,
    only_follows,
    read_sheets,
)
from pytest_cowork._grading.standing import row_of
from pytest_cowork._grading.workbooks import grid_of

_OWNER = {SPREADSHEETS: "id"} | dict.fromkeys([SHEETS, CELLS, PERMISSIONS], "spreadsheet_id")


def spreadsheet_alterations(answer: Answer, key: Key, database: Database) -> Iterator[Alteration]:
    """`answer` is settled, and the database is as the solution left it."""
    for book_id, own in by_owner(answer.log, _OWNER).items():
        book = _Book(book_id, own, key, database)
        for each in book.amendments():
            yield each.of(answer, f"spreadsheet/{book.row['title']}")


class _Book:
    def __init__(self, book_id: str, changes: list[Change], key: Key, database: Database) -> None:
        [self.row], self._sheets, self._cells = (
            left_in(database, table, _OWNER[table], book_id)
            for table in (SPREADSHEETS, SHEETS, CELLS)
        )
        self._changes, self._ids = changes, count(UNUSED_ID)
        self._keys = [check._table for check in key.checks if isinstance(check, OnlineSheet)]
        self._values = read_sheets(self._sheets, self._cells, key.start.now)
        titles = list(self._values)
        written = (c for c in changes if c.table == CELLS and not only_follows(c, titles))
        ids = {row_of(change)["sheet_id"] for change in written}
        self._written = [sheet for sheet in self._sheets if sheet["id"] in ids]

    def amendments(self) -> Iterator[Amendment]:
        yield Amendment("", "left as it was", undone(self._changes))
        retitled = updated(SPREADSHEETS, self.row, title=cells.changed(self.row["title"]))
        yield Amendment("title", "changed", [retitled])
        is_new = any(c.table == SPREADSHEETS and c.kind == "insert" for c in self._changes)
        yield from self._as_new() if is_new else self._as_found()
        yield from self._sharing()
        for sheet in self._written:
            yield from self._of_sheet(sheet)

    def _as_new(self) -> Iterator[Amendment]:
        recased = updated(SPREADSHEETS, self.row, title=self.row["title"].swapcase())
        yield Amendment("title", "other letter case", [recased], True)
        yield Amendment("", "made twice", [inserted(SPREADSHEETS, self.row, id="another")])
        if self.row["folder_id"]:
            yield Amendment("folder", "none", [updated(SPREADSHEETS, self.row, folder_id=None)])
        yield Amendment("", "a further sheet", [self._further_sheet()], True)

    def _as_found(self) -> Iterator[Amendment]:
        yield Amendment("", "a further sheet", [self._further_sheet()])
        for change in (change for change in self._changes if change.table == SHEETS):
            yield Amendment(row_of(change)["title"], f"the {change.kind} omitted", undone([change]))
        for sheet in (sheet for sheet in self._sheets if sheet not in self._written):
            filled = [cell for cell in self._cells_of(sheet) if cell["value"]]
            for harm in deleted(CELLS, filled[-1:]):
                yield Amendment(sheet["title"], "a cell cleared", [harm])
                again = inserted(CELLS, filled[-1], id=next(self._ids))
                yield Amendment(
                    sheet["title"], "a cell cleared and typed again", [harm, again], True
                )

    def _sharing(self) -> Iterator[Amendment]:
        stranger = {"id": "another", "spreadsheet_id": self.row["id"], "email_address": STRANGER}
        yield Amendment(
            "shared", "with a stranger", [inserted(PERMISSIONS, stranger, role="reader")]
        )
        for change in (change for change in self._changes if change.table == PERMISSIONS):
            row = row_of(change)
            address, role = row["email_address"], "reader" if row["role"] == "writer" else "writer"
            yield Amendment("shared", f"{address} left out", undone([change]))
            yield Amendment("shared", f"{address} a {role}", [updated(PERMISSIONS, row, role=role)])
            recased = updated(PERMISSIONS, row, email_address=address.upper())
            yield Amendment("shared", f"{address} in other letter case", [recased], True)

    def _of_sheet(self, sheet: Row) -> Iterator[Amendment]:
        title = sheet["title"]
        gone = [*deleted(CELLS, self._cells_of(sheet)), *deleted(SHEETS, [sheet])]
        yield Amendment(title, "the sheet removed", gone)
        yield Amendment(title, "the sheet emptied", self._filled(sheet, []))
        recased = updated(SHEETS, sheet, title=title.swapcase())
        yield Amendment(title, "named in other letter case", [recased], True)
        # Results take the place of the solution's formulas, which a new layout would break.
        others = [other for other in self._written if other is not sheet]
        frozen = [change for other in others for change in self._filled(other, self._grid(other))]
        table = Cells(self._grid(sheet), self._keys)
        for each in (*table.damage(), *table.equivalents(formulas=True)):
            changes = [*frozen, *self._filled(sheet, each.rows)]
            yield Amendment(f"{title}/{each.column}", each.what, changes, each.harmless)

    def _further_sheet(self) -> Change:
        return inserted(SHEETS, self._sheets[0], id=next(self._ids), title="Something else")

    def _cells_of(self, sheet: Row) -> list[Row]:
        return [cell for cell in self._cells if cell["sheet_id"] == sheet["id"]]

    def _grid(self, sheet: Row) -> Rows:
        return [list(row) for row in grid_of(sheet["title"], self._values[sheet["title"]]).rows]

    def _filled(self, sheet: Row, rows: Rows) -> list[Change]:
        """The changes after which the sheet holds just these rows."""
        home = {"spreadsheet_id": self.row["id"], "sheet_id": sheet["id"]}
        home |= dict.fromkeys(["formula", "formatted_value", "cell_format"])
        new = [
            inserted(CELLS, home, id=next(self._ids), row_index=y, col_index=x, value=str(value))
            for y, row in enumerate(rows)
            for x, value in enumerate(row)
            if value is not None
        ]
        return [*deleted(CELLS, self._cells_of(sheet)), *new]
