"""A cell is stored as the text that was typed. This is what that text means."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any, Self

from cowork_db import Row
from cowork_servers._excel.areas import Place

Value = str | bool | int | float | date | time

# A leading zero or plus, or more digits than a float holds, marks a code or a phone number.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]+)?(e[-+][0-9]{2})?")
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}(?:\.[0-9]+)?")
_DATE = re.compile(r"(?:19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}([ T][0-9:]{5,8})?")
_TIME = re.compile(r"[0-9]{2}:[0-9]{2}(?::[0-9]{2})?")
_USUAL_PATTERNS = {"PERCENT": "0.00%", "NUMBER": "#,##0.00", "CURRENCY": "#,##0.00"}
_TRUTHS = {"true": True, "false": False}


@dataclass(frozen=True)
class Cell:
    text: str = ""
    format: Any = None
    """A CellFormat of Google's API."""

    @classmethod
    def of(cls, row: Row) -> Self:
        """From a row of `gsheet.cells`."""
        text = row["formula"] or row["value"] or row["formatted_value"] or ""
        return cls(text, row["cell_format"])

    @property
    def is_formula(self) -> bool:
        return self.text.startswith("=")

    @property
    def mark(self) -> str:
        """The apostrophe that forces text, if it has one. It is no part of the value."""
        return "'" if self.text.startswith("'") else ""

    @property
    def number_format(self) -> Row:
        given = self.format.get("numberFormat") if isinstance(self.format, dict) else None
        return given if isinstance(given, dict) and not self.mark else {}

    @property
    def pattern(self) -> str | None:
        """The number format, as the function TEXT takes it."""
        given = self.number_format
        return str(given.get("pattern") or "") or _USUAL_PATTERNS.get(str(given.get("type")))


Cells = dict[Place, Cell]


def place_of(row: Row) -> Place:
    return row["row_index"] + 1, row["col_index"] + 1


def plain(text: str) -> str | bool | int | float:
    """What a reader gets: a number, a truth or text. A leading apostrophe forces text."""
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] or number[2] else int(text)
    return _TRUTHS.get(text.lower(), text.removeprefix("'"))


def typed(text: str) -> Value:
    """What a formula gets: also `12%`, `1,234.50`, and dates and times in ISO 8601."""
    if text.endswith("%") and _NUMBER.fullmatch(text[:-1]):
        return float(text[:-1]) / 100
    if _GROUPED.fullmatch(text):
        return float(text.replace(",", ""))
    with suppress(ValueError):
        if day := _DATE.fullmatch(text):
            return datetime.fromisoformat(text) if day[1] else date.fromisoformat(text)
        if _TIME.fullmatch(text):
            return time.fromisoformat(text)
    return plain(text)


def literal(text: str) -> str:
    """What to type so that a cell holds this text, and no number or formula."""
    return text if typed(text) == text and not text.startswith("=") else f"'{text}"
