"""Calculating a spreadsheet's formulas at the world's time. No result is ever stored."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

import formualizer
from formualizer import TokenSubType, TokenType
from openpyxl.utils import quote_sheetname

from cowork_servers._excel.areas import Area, Place, address
from cowork_servers._excel.references import rewritten, tokens_of
from cowork_servers._kit import ToolError
from cowork_servers._sheets.values import Cell, Cells, Value, plain, typed

Values = dict[Place, Value]

_MOST_WORK = 50_000_000
_DAY_ZERO = date(1899, 12, 30)
_DAYS_TO_YEAR_9999 = 2_958_101
_ERRORS = {
    "Div": "#DIV/0!",
    "Name": "#NAME?",
    "Null": "#NULL!",
    "Num": "#NUM!",
    "Value": "#VALUE!",
    # Google Sheets has fewer errors than Excel.
    **dict.fromkeys(["Na", "Calc"], "#N/A"),
    **dict.fromkeys(["Ref", "Circ", "Spill"], "#REF!"),
}


class Error(str):
    """A formula's failure, as opposed to text that looks like one."""


def calculate(sheets: Mapping[str, Cells], now: datetime) -> dict[str, Values]:
    """What each cell that is not blank shows, by the title of its sheet."""
    values: dict[str, Values] = {
        title: {place: plain(cell.text) for place, cell in cells.items() if cell.text}
        for title, cells in sheets.items()
    }
    formulas = [(t, p) for t, cells in sheets.items() for p, c in cells.items() if c.is_formula]
    try:
        if formulas:
            engine = _engine(sheets, now)
            engine.evaluate_all()
        for title, place in formulas:
            values[title].update(_results(engine, _alias(title), place))
    except (formualizer.ExcelEvaluationError, formualizer.InspectionError, RuntimeError) as error:
        raise ToolError(f"The formulas cannot be calculated: {str(error)[:200]}") from None
    return {
        title: {place: _dated(value, sheets[title].get(place)) for place, value in shown.items()}
        for title, shown in values.items()
    }


def require_calculable(formula: str) -> None:
    try:
        formualizer.parse(formula)
    except (formualizer.ParserError, formualizer.TokenizerError) as error:
        raise ToolError(
            f"{formula[:100]} does not parse: {error}. Separate arguments with commas. For text "
            "that begins with =, put an apostrophe first."
        ) from None
    for token in tokens_of(_for_engine(formula)):
        opens = token.token_type == TokenType.Func and token.subtype == TokenSubType.Open
        if opens and not _knows(name := token.value.upper().removesuffix("(")):
            raise ToolError(
                f"The function {name[:100]} cannot be calculated here. Use those that Excel has "
                "too, by their English names, or write the values."
            )


def formatted(value: Value, pattern: str | None) -> str:
    """A value as its cell displays it."""
    if isinstance(value, bool):
        return str(value).upper()
    number = typed(value) if isinstance(value, str) else value
    if pattern and not isinstance(number, str | bool):
        shown = _alone("=TEXT(B1,C1)", number, pattern)
        return shown if isinstance(shown, str) else str(value)
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _engine(sheets: Mapping[str, Cells], now: datetime) -> formualizer.Workbook:
    config = formualizer.EvaluationConfig()
    config.enable_parallel, config.max_work_units = False, _MOST_WORK
    engine = formualizer.Workbook(config=formualizer.WorkbookConfig(eval_config=config))
    offset = now.utcoffset() or timedelta()
    engine.set_deterministic_clock(now.astimezone(UTC), int(offset.total_seconds()))
    for title in sheets:
        engine.add_sheet(_alias(title))
    for title, cells in sheets.items():
        for place in sorted(cells):
            if (cell := cells[place]).is_formula:
                engine.set_formula(_alias(title), *place, _for_engine(cell.text))
            elif cell.text:
                engine.set_value(_alias(title), *place, typed(cell.text))
    return engine


def _alias(title: str) -> str:
    """The engine takes a title with a colon for a range of sheets."""
    return title.replace(":", "\N{RATIO}")


def _for_engine(formula: str) -> str:
    if "'" in formula:
        formula = rewritten(formula, lambda to: replace(to, sheet=to.sheet and _alias(to.sheet)))
    # The engine treats every formula as ARRAYFORMULA does, and has no such function.
    if "arrayformula" not in formula.lower():
        return formula
    try:
        parts = [token.value for token in tokens_of(formula)]
    except formualizer.TokenizerError:
        return formula
    return "=" + "".join("(" if part.upper() == "ARRAYFORMULA(" else part for part in parts)


def _results(
    engine: formualizer.Workbook, title: str, place: Place
) -> Iterator[tuple[Place, Value]]:
    """A formula's own result, and those that it spills."""
    spill = engine.inspect_cell(f"{quote_sheetname(title)}!{address(place)}").cell.spill
    extent = spill.extent if spill else None
    for each in Area.parse(extent.rpartition("!")[2]).places() if extent else [place]:
        yield each, _value(engine.get_value(title, *each))


def _value(result: Any) -> Value:
    match result:
        case dict():
            return Error(_ERRORS.get(result["kind"], "#ERROR!"))
        case float():
            rounded = float(f"{result:.15g}")
            return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded
        case None:
            return ""
        case timedelta():
            return str(result)
    value: Value = result
    return value


def _dated(value: Value, cell: Cell | None) -> Value:
    """A number in a cell that is formatted as a date is a count of days."""
    kind = cell and cell.number_format.get("type")
    if kind not in ("DATE", "DATE_TIME") or not isinstance(value, int | float):
        return value
    if not 1 < value < _DAYS_TO_YEAR_9999:
        return value
    moment = datetime.combine(_DAY_ZERO, time()) + timedelta(seconds=round(value * 86_400))
    return moment.date() if kind == "DATE" else moment


@lru_cache(maxsize=1000)
def _knows(function: str) -> bool:
    result = _alone(f"={function}()")
    return not (isinstance(result, dict) and result.get("kind") == "Name")


def _alone(formula: str, *values: Value) -> object:
    """The result of one formula, with `values` in B1, C1 and so on."""
    engine = formualizer.Workbook()
    engine.add_sheet("alone")
    engine.set_values_batch("alone", 1, 1, [[None, *values]])
    engine.set_formula("alone", 1, 1, formula)
    return engine.evaluate_cell("alone", 1, 1)
