"""The requests of `batch_update` about sheets, rows and columns, as Google's API has them."""

from abc import abstractmethod
from typing import Annotated, Any, Literal

from pydantic import Field

from cowork_db import Row
from cowork_servers._excel.text import numbered
from cowork_servers._kit import Shape, ToolError
from cowork_servers._sheets import layout, masks
from cowork_servers._sheets.book import Book, Sheet, Title

Index = Annotated[int, Field(ge=0, le=10**6)]
Dimension = Literal["ROWS", "COLUMNS"]

_SETTABLE = ("title", "index", "gridProperties", "tabColor", "tabColorStyle")


class Request(Shape):
    @abstractmethod
    def apply(self, book: Book) -> Row | None:
        """Returns the reply, if the request has one."""


class GridProperties(Shape):
    rowCount: Index | None = None
    columnCount: Index | None = None
    frozenRowCount: Index | None = None
    frozenColumnCount: Index | None = None
    hideGridlines: bool | None = None


class NewProperties(Shape):
    title: Title | None = None
    index: Index | None = None
    gridProperties: GridProperties | None = None
    tabColor: dict[str, float] | None = None
    tabColorStyle: dict[str, Any] | None = None

    def set_on(self, book: Book, sheet: Sheet, mask: list[masks.Path]) -> None:
        """A title, an index or a size that is cleared stays as it was."""
        new = masks.applied(book.properties(sheet), self.model_dump(exclude_none=True), mask)
        checked = Properties.model_validate(new)
        layout.rename(book, sheet, checked.title or sheet.title)
        if checked.index is not None:
            layout.move(book, sheet, checked.index)
        grid = new.pop("gridProperties", {})
        for name, rows in (("rowCount", True), ("columnCount", False)):
            length = sheet.rows if rows else sheet.columns
            if (wanted := grid.pop(name, length)) > length:
                _extend(sheet, wanted - length, rows)
            elif wanted < length:
                layout.delete(book, sheet, wanted, length - wanted, rows=rows)
        looks = {name: new[name] for name in ("tabColor", "tabColorStyle") if name in new}
        sheet.looks = looks | ({"gridProperties": grid} if grid else {})


class Properties(NewProperties):
    sheetId: int


class AddSheet(Request):
    properties: NewProperties = Field(default_factory=NewProperties)

    def apply(self, book: Book) -> Row:
        unused = numbered("Sheet", (sheet.title for sheet in book.sheets))
        sheet = book.add(self.properties.title or unused)
        self.properties.set_on(book, sheet, masks.paths("*", _SETTABLE))
        return {"properties": book.properties(sheet)}


class UpdateSheetProperties(Request):
    properties: Properties
    fields: str

    def apply(self, book: Book) -> None:
        sheet = book.numbered(self.properties.sheetId)
        self.properties.set_on(book, sheet, masks.paths(self.fields, _SETTABLE))


class DuplicateSheet(Request):
    sourceSheetId: int
    insertSheetIndex: Index | None = None
    newSheetName: Title | None = None

    def apply(self, book: Book) -> Row:
        source = book.numbered(self.sourceSheetId)
        title = self.newSheetName or f"Copy of {source.title}"
        sheet = layout.duplicate(source, book, title)
        if self.insertSheetIndex is not None:
            layout.move(book, sheet, self.insertSheetIndex)
        return {"properties": book.properties(sheet)}


class DeleteSheet(Request):
    sheetId: int

    def apply(self, book: Book) -> None:
        book.sheets.remove(book.numbered(self.sheetId))
        if not book.sheets:
            raise ToolError("A spreadsheet needs one sheet. Add another first.")


class SpreadsheetProperties(Shape):
    title: Title


class UpdateSpreadsheetProperties(Request):
    properties: SpreadsheetProperties
    fields: Literal["title", "*"] = "title"

    def apply(self, book: Book) -> None:
        book.title = self.properties.title


class DimensionRange(Shape):
    sheetId: int
    dimension: Dimension
    startIndex: Index = 0
    endIndex: Index = 10**6


class InsertDimension(Request):
    range: DimensionRange
    inheritFromBefore: bool = False

    def apply(self, book: Book) -> None:
        sheet, rows = book.numbered(self.range.sheetId), self.range.dimension == "ROWS"
        start, end = self.range.startIndex, self.range.endIndex
        layout.insert(book, sheet, start, end - start, rows=rows)
        model = start - 1 if self.inheritFromBefore else end
        layout.copy_formats(sheet, model, range(start, end), rows=rows)


class DeleteDimension(Request):
    range: DimensionRange

    def apply(self, book: Book) -> None:
        sheet, start = book.numbered(self.range.sheetId), self.range.startIndex
        rows = self.range.dimension == "ROWS"
        layout.delete(book, sheet, start, self.range.endIndex - start, rows=rows)


class AppendDimension(Request):
    sheetId: int
    dimension: Dimension
    length: Index

    def apply(self, book: Book) -> None:
        _extend(book.numbered(self.sheetId), self.length, self.dimension == "ROWS")


def _extend(sheet: Sheet, count: int, rows: bool) -> None:
    sheet.resize(sheet.rows + (count if rows else 0), sheet.columns + (0 if rows else count))
