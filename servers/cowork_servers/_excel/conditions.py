"""Conditional formats, from what a caller asks for to a rule."""

import re
from typing import Any, Literal

from openpyxl.formatting.rule import ColorScale, DataBar, FormatObject, IconSet, Rule
from openpyxl.styles import Color, Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.worksheet import Worksheet
from pydantic import AliasChoices, Field, model_validator

from cowork_servers._excel import formulas
from cowork_servers._excel.areas import Area
from cowork_servers._excel.book import Book
from cowork_servers._excel.colors import color
from cowork_servers._excel.tables import names_in
from cowork_servers._kit import Shape, ToolError, choose

_SYMBOLS = {
    ">": "greaterThan",
    ">=": "greaterThanOrEqual",
    "<": "lessThan",
    "<=": "lessThanOrEqual",
    "=": "equal",
    "<>": "notEqual",
}
_RANGES = ("between", "notBetween")
_ICONS = (
    *("3Arrows", "3Flags", "3Signs", "3Symbols", "3TrafficLights1", "3TrafficLights2"),
    *("4Arrows", "4Rating", "4TrafficLights", "5Arrows", "5Quarters", "5Rating"),
)

_Scale = Literal["min", "max", "num", "percent", "percentile"]


class Fill(Shape):
    color: str = Field(validation_alias=AliasChoices("color", "fgColor", "bgColor", "start_color"))


class Lettering(Shape):
    color: str | None = None
    bold: bool | None = None
    italic: bool | None = None


class Condition(Shape):
    type: Literal["cell_is", "formula", "color_scale", "data_bar", "icon_set"]
    operator: str = ""
    formula: list[str] | str = Field([], validation_alias=AliasChoices("formula", "value"))
    fill: Fill | str | None = None
    font: Lettering | str | None = None
    start_type: _Scale = "min"
    start_value: float | None = None
    start_color: str = "F8696B"
    mid_type: _Scale = "percentile"
    mid_value: float = 50
    mid_color: str | None = None
    end_type: _Scale = "max"
    end_value: float | None = None
    end_color: str = "63BE7B"
    color: str = "638EC6"
    icon_style: str = "3TrafficLights1"

    @model_validator(mode="before")
    @classmethod
    def _flattened(cls, given: Any) -> Any:
        """The settings may come inside `params` or beside `type`."""
        if isinstance(given, dict) and isinstance(given.get("params"), dict):
            beside = {name: each for name, each in given.items() if name != "params"}
            return beside | given["params"]
        return given


def add_condition(book: Book, sheet: Worksheet, area: Area, condition: Condition) -> None:
    match condition.type:
        case "cell_is" | "formula":
            rule = _highlight(condition, names_in(book.workbook))
        case "color_scale":
            rule = Rule("colorScale", colorScale=_color_scale(condition))
        case "data_bar":
            rule = Rule(
                "dataBar", dataBar=DataBar(cfvo=_ends(condition), color=color(condition.color))
            )
        case "icon_set":
            style: Any = choose("icon style", condition.icon_style, _ICONS)
            icons = int(style[0])
            steps = [FormatObject("percent", round(100 * n / icons)) for n in range(icons)]
            rule = Rule("iconSet", iconSet=IconSet(style, cfvo=steps))
    earlier = [each.priority for group in sheet.conditional_formatting for each in group.rules]
    rule.priority = max(earlier, default=0) + 1
    sheet.conditional_formatting.add(str(area), rule)


def _highlight(condition: Condition, names: list[str]) -> Rule:
    given = [condition.formula] if isinstance(condition.formula, str) else condition.formula
    operator: Any = None
    if condition.type == "cell_is":
        spelled = _SYMBOLS.get(condition.operator, condition.operator)
        operator = choose("operator", spelled, (*_SYMBOLS.values(), *_RANGES))
    if len(given) != (wanted := 2 if operator in _RANGES else 1):
        raise ToolError(f'This conditional format needs {wanted} item(s) in "formula".')
    operands = [_operand(each, names, may_be_text=bool(operator)) for each in given]
    kind: Any = "cellIs" if operator else "expression"
    return Rule(kind, operator=operator, formula=operands, dxf=_look(condition))


def _operand(text: str, names: list[str], may_be_text: bool) -> str:
    """A cell is compared with plain words, such as N/A, as text and not as undefined names."""
    quoted = may_be_text and all(
        part.replace(" ", "").isalpha()
        and part.upper() not in ("TRUE", "FALSE")
        and part.strip() not in names
        for part in re.split("[-/]", text)
    )
    return formulas.stored(f'"{text}"' if quoted else text, names).removeprefix("=")


def _look(condition: Condition) -> DifferentialStyle:
    fill = condition.fill.color if isinstance(condition.fill, Fill) else condition.fill
    font = Lettering(color=condition.font) if isinstance(condition.font, str) else condition.font
    look = DifferentialStyle()
    if font:
        look.font = Font(
            b=font.bold, i=font.italic, color=color(font.color) if font.color else None
        )
    if fill or not font:
        shade = color(fill or "FFC7CE")
        look.fill = PatternFill("solid", fgColor=shade, bgColor=shade)
    return look


def _color_scale(condition: Condition) -> ColorScale:
    stops, shades = _ends(condition), [condition.start_color, condition.end_color]
    if condition.mid_color:
        stops.insert(1, FormatObject(condition.mid_type, condition.mid_value))
        shades.insert(1, condition.mid_color)
    return ColorScale(stops, [Color(color(shade)) for shade in shades])


def _ends(condition: Condition) -> list[FormatObject]:
    ends = (condition.start_type, condition.start_value), (condition.end_type, condition.end_value)
    if any(kind not in ("min", "max") and value is None for kind, value in ends):
        raise ToolError("A start_type or end_type other than min or max needs its _value too.")
    return [FormatObject(kind, value) for kind, value in ends]
