"""Choosing which of a row's fields to store or to show."""

from typing import Any

from cowork_db import Row


def given(**values: Any) -> Row:
    """The arguments that were not left out, as an update takes them."""
    return {name: value for name, value in values.items() if value is not None}


def pick(row: Row, *names: str) -> Row:
    return {name: row[name] for name in names}


def without(row: Row, *names: str) -> Row:
    return {name: value for name, value in row.items() if name not in names}
