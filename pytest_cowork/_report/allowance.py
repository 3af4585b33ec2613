"""How much one part of an episode's page may show."""

import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from pytest_cowork._report.markup import Content, Html, remark, tag

MAX_PART = 1_000_000
"""Characters of HTML, after which a part starts no further item."""
MAX_TEXT = 20_000
MAX_LINE = 300

Item = TypeVar("Item")


def within(
    items: Sequence[Item], render: Callable[[Item], Html], noun: str, most: int = MAX_PART
) -> tuple[list[Html], Html | None]:
    """As many items as fit in `most` characters, and a remark on the rest."""
    shown = []
    for item in items:
        if most <= 0:
            break
        shown.append(render(item))
        most -= len(shown[-1].source)
    rest = len(items) - len(shown)
    return shown, remark(f"{rest:,} more {noun} are in the run's folder.") if rest else None


def line(value: object, most: int = MAX_LINE) -> str:
    text = value if isinstance(value, str) else _json(value)
    return text if len(text) <= most else f"{text[:most]}…"


def block(value: object, kind: str | None = None) -> Content:
    text = value if isinstance(value, str) else _spread(value)
    cut = remark(f"Cut at {MAX_TEXT:,} characters.") if len(text) > MAX_TEXT else None
    # A browser drops one line end after <pre>.
    return tag("pre", "\n", text[:MAX_TEXT], class_=kind), cut


def _spread(value: object) -> str:
    """JSON with a line for each item, so that the rows of a sheet read as rows."""
    if isinstance(value, list) and value:
        return "[{}]".format(",\n ".join(map(_json, value)))
    if isinstance(value, dict):
        return "{{{}}}".format(",\n ".join(f"{_json(k)}: {_json(v)}" for k, v in value.items()))
    return _json(value)


def _json(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False)
    except RecursionError:
        return "(nested too deeply to show)"
