"""A query's result as JSON data and as CSV."""

import csv
import io
import math
import re
from decimal import Decimal
from typing import Any

from cowork_servers._kit import to_json
from cowork_servers._warehouse.execution import Result

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|Infinity)")


def as_data(result: Result) -> dict[str, Any]:
    return {
        "columns": result.columns,
        "rows": [dict(zip(result.columns, map(_plain, row), strict=True)) for row in result.rows],
        "row_count": len(result.rows),
        "truncated": result.truncated,
    }


def as_csv(result: Result) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in [result.columns, *result.rows])
    return text.getvalue().encode()


def _plain(value: Any) -> Any:
    """A number too large for a float is given as text."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Decimal) and math.isinf(value) else value


def _cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case Decimal():
            return f"{value:f}"
        case str():
            is_formula = _FORMULA.match(value) and not _NUMBER.fullmatch(value)
            return f"'{value}" if is_formula else value
    return to_json(_plain(value))
