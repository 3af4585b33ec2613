"""A workbook in the workspace, open for the length of one call."""

from functools import cached_property

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel import package
from cowork_servers._excel.areas import Area
from cowork_servers._excel.cells import Value, array_areas, value_of
from cowork_servers._excel.internals import cells_of
from cowork_servers._excel.references import Reference
from cowork_servers._excel.tables import settle_tables
from cowork_servers._kit import Context, ToolError, choose
from cowork_servers._kit.calculation import Calculation, calculate
from cowork_servers._kit.office import repeatable


class Book:
    """Edits are made to `workbook` in memory, so a call that fails before `save` leaves none."""

    def __init__(self, context: Context, path: str) -> None:
        self._context = context
        self.name = context.workspace.name(path)
        if not context.workspace.exists(path):
            held = [name for name, _ in context.workspace.walk() if name.lower().endswith(".xlsx")]
            raise ToolError(
                f"{path} does not exist. Call create_workbook to make it. "
                f"Workbooks in the workspace: {', '.join(held[:20]) or 'none'}."
            )
        self._data = context.workspace.read(path)
        self._packed = False
        self.workbook = package.load(self.name, self._data)

    def title(self, name: str) -> str:
        return choose("sheet", name, self.workbook.sheetnames)

    def sheet(self, name: str) -> Worksheet:
        if not isinstance(sheet := self.workbook[self.title(name)], Worksheet):
            raise ToolError(f"The sheet {name} holds only a chart. Choose one with cells.")
        return sheet

    def locate(self, sheet_name: str, data_range: str) -> tuple[Worksheet, Area]:
        """A range on the named sheet, unless it names its own as in `Data!A1:C9`."""
        reference = Reference.parse(data_range.strip())
        sheet = self.sheet(sheet_name)
        return self.sheet(reference.sheet or sheet.title), Area.parse(reference.target).limited()

    @cached_property
    def calculation(self) -> Calculation:
        sheets = self.workbook.worksheets
        if not any(cell.data_type == "f" for sheet in sheets for cell in cells_of(sheet).values()):
            return Calculation(None)
        first = calculate(self._data, now := self._context.now)
        if first.data or self._packed:
            return first
        # The engine refuses some other programs' files, LibreOffice's too, until they are resaved.
        twin = package.load(self.name, self._data)
        settle_tables(twin)
        return calculate(package.dump(self.name, twin, now), now)

    def calculated(self, sheet: Worksheet) -> Worksheet:
        """The sheet as last read or packed, with results for formulas if there are any to have."""
        return self._results[sheet.title] if self._results else sheet

    def values(self, sheet: Worksheet, area: Area) -> list[list[Value]]:
        """By row. A formula that cannot be calculated has no value, whatever the file claims."""
        calculated = self.calculated(sheet)
        stale = array_areas(calculated)
        found = {
            place: value_of(cell)
            for place, cell in cells_of(calculated).items()
            if place in area and cell.data_type != "f" and not any(place in each for each in stale)
        }
        return [[found.get((row, column)) for column in area.columns] for row in area.rows]

    def pack(self) -> bytes:
        """End the editing. From here on, values are those of the edited workbook."""
        settle_tables(self.workbook)
        self._data = package.dump(self.name, self.workbook, self._context.now)
        self._packed = True
        for stale in ("calculation", "_results"):
            vars(self).pop(stale, None)
        return (self.calculation.complete and self.calculation.data) or self._data

    def save(self, done: str = "") -> str:
        """Write the file. Returns `done`, followed by anything that is wrong with its formulas."""
        require_xlsx(self.name)
        self._context.workspace.write(self.name, repeatable(self.pack()))
        return f"{done} {self.calculation.warning}".strip()

    @cached_property
    def _results(self) -> Workbook | None:
        data = self.calculation.data
        return package.load(self.name, data, values=True) if data else None


def require_xlsx(name: str) -> None:
    if not name.lower().endswith(".xlsx"):
        raise ToolError(f"Only .xlsx files can be written, not {name}. Use that extension.")
