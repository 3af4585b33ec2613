"""Everything in a workbook that refers to cells, so that an edit can carry it along."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.cells import rewrite_cell
from cowork_servers._excel.internals import cells_of, charts_of
from cowork_servers._excel.references import Change, Reference, rewritten
from cowork_servers._excel.rules import rules_of


def rewrite_workbook(
    workbook: Workbook, change: Callable[[str | None, Reference], Reference | None]
) -> None:
    """`change` is also told the title of the sheet that the reference is written on."""
    for sheet in workbook.worksheets:
        rewrite_sheet(sheet, partial(change, sheet.title))
    sources = [s for sheet in workbook.chartsheets for c in charts_of(sheet) for s in c.sources()]
    for source in sources:
        _rewrite(source, "text", partial(change, None))
    for name in workbook.defined_names.values():
        _rewrite(name, "attr_text", partial(change, None))


def rewrite_sheet(sheet: Worksheet, change: Change) -> None:
    for cell in cells_of(sheet).values():
        rewrite_cell(cell, change)
    for rule in rules_of(sheet):
        rule.rewrite(change)
    for holder, attribute in _other_formulas(sheet):
        _rewrite(holder, attribute, change)


def _other_formulas(sheet: Worksheet) -> Iterator[tuple[Any, str]]:
    yield from ((name, "attr_text") for name in sheet.defined_names.values())
    yield from ((source, "text") for chart in charts_of(sheet) for source in chart.sources())
    for cell in cells_of(sheet).values():
        if cell.hyperlink and not cell.hyperlink.target:
            yield cell.hyperlink, "location"
    for table in sheet.tables.values():
        for column in table.tableColumns:
            formulas = column.calculatedColumnFormula, column.totalsRowFormula
            yield from ((formula, "attr_text") for formula in formulas if formula is not None)


def _rewrite(holder: Any, attribute: str, change: Change) -> None:
    if formula := getattr(holder, attribute):
        setattr(holder, attribute, rewritten(formula, change))
