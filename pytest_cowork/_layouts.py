"""The plain shapes in which a task describes a table or a slide."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pytest_cowork._errors import TaskError

Lines = Iterable[Mapping[str, Any] | Sequence[Any]]
"""A table's rows: lists, or dicts, which get a header."""

_STYLES = {"#": "Heading 1", "##": "Heading 2", "-": "List Bullet"}
_BODIES = {"text", "table", "chart"}


def with_header(rows: Lines) -> list[list[Any]]:
    lines: list[list[Any]] = []
    header: list[str] = []
    for row in rows:
        if isinstance(row, Mapping) and not header:
            lines.append(header := list(row))
        lines.append([row[name] for name in header] if isinstance(row, Mapping) else list(row))
    return lines


def as_text(rows: Lines) -> list[list[str]]:
    return [["" if cell is None else str(cell) for cell in row] for row in with_header(rows)]


def styled(paragraph: str) -> tuple[str, str | None]:
    """Its text, and the style that its mark asks for."""
    mark, _, rest = paragraph.partition(" ")
    return (rest, _STYLES[mark]) if mark in _STYLES else (paragraph, None)


def require_slide(slide: Mapping[str, Any]) -> None:
    if slide.keys() - {"title", "notes", *_BODIES} or len(slide.keys() & _BODIES) > 1:
        raise TaskError("A slide has a title, notes, and one of text, table and chart.")
