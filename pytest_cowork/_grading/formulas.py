"""Calculating a workbook's formulas. Stored results are never trusted: they may be stale."""

import functools
import re
from collections.abc import Mapping
from datetime import datetime

import formualizer
from openpyxl.utils import FORMULAE, get_column_letter

from cowork_servers._kit import ToolError
from cowork_servers._kit.calculation import calculate
from pytest_cowork._errors import Fault

Place = tuple[str, int, int]
"""A sheet, a row and a column, counted from 1."""

# Excel's functions since 2007, where openpyxl's list ends, that the engine may lack.
_NEWER = frozenset(
    """BYCOL BYROW DBCS ENCODEURL EXPAND FILTERXML FORECAST.ETS FORECAST.ETS.CONFINT
    FORECAST.ETS.SEASONALITY FORECAST.ETS.STAT IMAGE ISOMITTED MAKEARRAY MAP MUNIT PERCENTOF
    PERMUTATIONA REDUCE REGEXEXTRACT REGEXREPLACE REGEXTEST SCAN STOCKHISTORY TRIMRANGE WEBSERVICE
    WRAPCOLS WRAPROWS""".split()  # noqa: SIM905
)
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_CALL = re.compile(r"(?:_XL\w\w\.)*([A-Z][A-Z\d.]*)\(")
_OTHER_WORKBOOK = re.compile(r"\[[^\]]+\][^!(),]*!")


def recalculate(path: str, data: bytes, formulas: Mapping[Place, str], now: datetime) -> bytes:
    """The workbook with fresh results. A formula that Excel would refuse too is a `ToolError`."""
    if fresh := calculate(data, now).data:
        return fresh
    from cowork_servers._excel import package

    # The engine is stricter about a file's XML than spreadsheets are. Saving it anew cures that.
    again = calculate(package.dump(path, package.load(path, data), now), now)
    if again.data is None:
        _find_mistake(path, data, formulas)
        raise Fault("formula_engine", f"{path} cannot be calculated. {again.warning}")
    return again.data


def unsupported_function(formula: str) -> str | None:
    """A function in the formula that Excel has and the engine lacks."""
    called = _CALL.findall(_QUOTED.sub("", formula).upper())
    return next((n for n in called if (n in FORMULAE or n in _NEWER) and _engine_lacks(n)), None)


def cell_name(sheet: str, row: int, column: int) -> str:
    return f"{sheet}!{get_column_letter(column)}{row}"


@functools.cache
def _engine_lacks(function: str) -> bool:
    probe = formualizer.Workbook()
    probe.add_sheet("probe")
    probe.set_formula("probe", 1, 1, f"={function}()")
    return _is_error(probe.evaluate_cell("probe", 1, 1), "Name")


def _find_mistake(path: str, data: bytes, formulas: Mapping[Place, str]) -> None:
    """The engine refuses a workbook as a whole. Raise if the reason lies with its author."""
    for place, formula in formulas.items():
        where = f"{path} has {formula[:80]} in {cell_name(*place)}"
        try:
            formualizer.parse(formula)
        except formualizer.ParserError as error:
            raise ToolError(f"{where}, which is not a formula.") from error
        if _OTHER_WORKBOOK.search(re.sub(r'"[^"]*"', "", formula)):
            raise ToolError(f"{where}, which refers to another workbook.")
    try:
        book = formualizer.load_workbook_bytes(data)
        book.evaluate_all()
    except (OSError, RuntimeError, formualizer.ExcelEvaluationError):
        return
    for place in formulas:
        if _is_error(book.get_value(*place), "Circ"):
            raise ToolError(f"{path} has a circular reference in {cell_name(*place)}.")


def _is_error(value: object, kind: str) -> bool:
    return isinstance(value, dict) and value.get("kind") == kind
