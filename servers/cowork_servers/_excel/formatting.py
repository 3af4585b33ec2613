"""The tool that formats cells."""

import re
from copy import copy
from typing import Annotated, Any

from openpyxl.styles import PatternFill, Side
from pydantic import WithJsonSchema

from cowork_servers._excel.areas import Area
from cowork_servers._excel.book import Book
from cowork_servers._excel.colors import color
from cowork_servers._excel.conditions import Condition, add_condition
from cowork_servers._excel.merging import merge
from cowork_servers._excel.product import excel
from cowork_servers._excel.text import storable
from cowork_servers._excel.widths import make_room
from cowork_servers._kit import Context, Effect, Shape, ToolError, choose

_ANY_OBJECT = WithJsonSchema({"type": "object", "additionalProperties": True})
_ALIGNMENTS = ("left", "center", "right", "justify", "general")
_BORDERS = ("thin", "medium", "thick", "double", "dashed", "dotted", "hair", "none")
_SECTION = r"""(?:"[^"]*"|\[[^\[\]]*\]|\\.|[^"\[\]\\;])*"""
_NUMBER_FORMAT = re.compile(rf"{_SECTION}(?:;{_SECTION}){{0,3}}")


class Locks(Shape):
    locked: bool | None = None
    hidden: bool | None = None


@excel.tool(Effect.CHANGES)
def format_range(
    context: Context,
    filepath: str,
    sheet_name: str,
    start_cell: str,
    end_cell: str | None = None,
    bold: bool = False,
    italic: bool = False,
    underline: bool = False,
    font_size: int | None = None,
    font_color: str | None = None,
    bg_color: str | None = None,
    border_style: str | None = None,
    border_color: str | None = None,
    number_format: str | None = None,
    alignment: str | None = None,
    wrap_text: bool = False,
    merge_cells: bool = False,
    protection: Annotated[Locks, _ANY_OBJECT] | None = None,
    conditional_format: Annotated[Condition, _ANY_OBJECT] | None = None,
) -> str:
    """Format a cell or range. What is left out or false stays as it is.

    Colors are hex, such as 1F4E78. border_style: thin, medium, thick, double, dashed, dotted, hair
    or none. alignment: left, center, right or justify. protection: {"locked", "hidden"}.
    conditional_format: {"type": "cell_is", "params": {"operator": "greaterThan", "formula": [100],
    "fill": "FFC7CE", "font": "9C0006"}}; or the type "formula" (formula, fill, font), "color_scale"
    (start_color, mid_color, end_color), "data_bar" (color) or "icon_set" (icon_style).
    """
    if font_size is not None and not 1 <= font_size <= 409:
        raise ToolError("font_size must be from 1 to 409.")
    font = _given(
        b=bold,
        i=italic,
        u=underline and "single",
        sz=font_size,
        color=font_color and color(font_color),
    )
    horizontal = alignment and choose("alignment", alignment, _ALIGNMENTS)
    parts = {
        "font": font,
        "alignment": _given(horizontal=horizontal, wrap_text=wrap_text),
        "protection": protection.model_dump(exclude_none=True) if protection else {},
    }
    whole = _given(
        fill=bg_color and PatternFill("solid", fgColor=color(bg_color)),
        number_format=number_format and _checked_format(number_format),
    )
    edge = _given(
        style=border_style and choose("border style", border_style, _BORDERS),
        color=border_color and color(border_color),
    )
    book = Book(context, filepath)
    sheet, area = book.sheet(sheet_name), Area.parse(start_cell, end_cell).limited()
    if whole or edge or any(parts.values()):
        _restyle([sheet.cell(*place) for place in area.places()], parts, whole, edge)
    if number_format:
        make_room(sheet, area)
    if merge_cells:
        merge(sheet, area)
    if conditional_format:
        add_condition(book, sheet, area, conditional_format)
    return book.save(f"Formatted {sheet.title}!{area}.")


def _given(**settings: Any) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value}


def _checked_format(code: str) -> str:
    if not _NUMBER_FORMAT.fullmatch(storable(code, "A number format", 255)):
        raise ToolError(
            "A number format has at most four sections and closes its quotes and brackets. "
            "Examples: #,##0.00 or 0.0% or yyyy-mm-dd."
        )
    return code


def _restyle(
    cells: list[Any], parts: dict[str, dict[str, Any]], whole: dict[str, Any], edge: dict[str, Any]
) -> None:
    """Amend the `parts` of each style and replace its `whole` ones, once per distinct style."""
    outcomes: dict[tuple[int, ...], Any] = {}
    for cell in cells:
        if (before := tuple(cell._style or ())) in outcomes:
            cell._style = copy(outcomes[before])
            continue
        for name, settings in parts.items():
            setattr(cell, name, _amended(getattr(cell, name), settings))
        for name, value in whole.items():
            setattr(cell, name, value)
        if edge:
            sides = ("left", "right", "top", "bottom")
            edges = {side: _edge(getattr(cell.border, side), edge) for side in sides}
            cell.border = _amended(cell.border, edges)
        outcomes[before] = cell._style


def _amended(part: Any, settings: dict[str, Any]) -> Any:
    part = copy(part)
    for name, value in settings.items():
        setattr(part, name, value)
    return part


def _edge(old: Side | None, settings: dict[str, Any]) -> Any:
    return _amended(old if old and old.style else Side("thin"), settings)
