"""Tools that copy cells and sheets."""

import io
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any

from openpyxl.cell import Cell
from openpyxl.drawing.image import Image
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import Area, Place
from cowork_servers._excel.book import Book
from cowork_servers._excel.cells import merged_areas, require_whole_arrays, rewrite_cell, writable
from cowork_servers._excel.dependents import rewrite_sheet
from cowork_servers._excel.internals import KeptChart, cells_of, charts_of, images_of, retitle
from cowork_servers._excel.merging import merge, unmerge_within
from cowork_servers._excel.product import excel
from cowork_servers._excel.references import Reference
from cowork_servers._excel.rules import rules_of, set_rules
from cowork_servers._excel.sheets import require_new_title
from cowork_servers._excel.tables import names_in
from cowork_servers._excel.text import numbered
from cowork_servers._kit import Context, Effect

# What openpyxl leaves out of its copy of a sheet, apart from drawings and tables.
_SETTINGS = (
    "HeaderFooter",
    "auto_filter",
    "col_breaks",
    "conditional_formatting",
    "data_validations",
    "defined_names",
    "print_area",
    "print_title_cols",
    "print_title_rows",
    "protection",
    "row_breaks",
    "views",
)


@excel.tool(Effect.CHANGES)
def copy_range(
    context: Context,
    filepath: str,
    sheet_name: str,
    source_start: str,
    source_end: str,
    target_start: str,
    target_sheet: str | None = None,
) -> str:
    """Copy cells with their formats, on this sheet or to another. Relative references adjust."""
    book = Book(context, filepath)
    source, target = book.sheet(sheet_name), book.sheet(target_sheet or sheet_name)
    old = Area.parse(source_start, source_end).limited()
    new = Area.at(Area.parse(target_start).origin, len(old.rows), len(old.columns))
    down, across = new.top - old.top, new.left - old.left
    # All is taken before anything is put, because the two ranges may overlap.
    cells = {p: c for p, c in cells_of(source).items() if p in old and isinstance(c, Cell)}
    merged = [area.moved(down, across) for area in merged_areas(source) if area & old == area]
    rules = [
        rule.over([part.moved(down, across) for area in rule.areas if (part := area & old)])
        for rule in rules_of(source)
    ]
    require_whole_arrays(target, new)
    unmerge_within(target, new)
    for place in cells_of(target).keys() & new.places():
        del cells_of(target)[place]
    for (row, column), cell in cells.items():
        _paste(cell, target, (row + down, column + across))
    for area in merged:
        merge(target, area)
    set_rules(target, [rule.without(new) for rule in rules_of(target)] + rules)
    return book.save(f"Copied {source.title}!{old} to {target.title}!{new}.")


@excel.tool(Effect.ADDS)
def copy_worksheet(context: Context, filepath: str, source_sheet: str, target_sheet: str) -> str:
    """Copy a sheet, with its formats, tables and charts, to a new sheet named `target_sheet`."""
    book = Book(context, filepath)
    source = book.sheet(source_sheet)
    require_new_title(target_sheet, book.workbook.sheetnames)
    target = book.workbook.copy_worksheet(source)
    retitle(target, target_sheet)
    for setting in _SETTINGS:
        setattr(target, setting, deepcopy(getattr(source, setting)))
    target.sheet_view.tabSelected = False
    _copy_drawings(source, target)
    tables = {}
    for original in source.tables.values():
        table = deepcopy(original)
        table.name = table.displayName = numbered(f"{table.name}_", names_in(book.workbook), 2)
        tables[original.displayName.casefold()] = table.displayName
        target.add_table(table)

    def to_the_copy(reference: Reference) -> Reference:
        if name := tables.get(reference.table.casefold()):
            return replace(reference, target=name + reference.target.removeprefix(reference.table))
        return (
            replace(reference, sheet=target.title) if reference.is_on(source.title) else reference
        )

    rewrite_sheet(target, to_the_copy)
    return book.save(f"Copied {source.title} to {target.title}.")


def _paste(original: Any, sheet: Worksheet, place: Place) -> None:
    down, across = place[0] - original.row, place[1] - original.column
    cell: Any = writable(sheet, place)
    # Past the setter, which would read text that starts with "=" as a formula.
    cell._value, cell.data_type = copy(original.value), original.data_type
    cell._style, cell.comment = copy(original._style), copy(original.comment)
    if original.hyperlink:
        cell._hyperlink = copy(original.hyperlink)
        cell.hyperlink.ref = cell.coordinate
    if isinstance(cell.value, ArrayFormula):
        span = Area.parse(cell.value.ref or "")
        cell.value.ref = str(Area.at(place, len(span.rows), len(span.columns)))
    rewrite_cell(cell, lambda reference: reference.copied(down, across))


def _copy_drawings(source: Worksheet, target: Worksheet) -> None:
    for chart in charts_of(source):
        charts_of(target).append(KeptChart(deepcopy(chart.xml), deepcopy(chart.anchor)))
    for original in images_of(source):
        image = Image(io.BytesIO(original.ref.getvalue()))
        image.anchor = deepcopy(original.anchor)
        images_of(target).append(image)
