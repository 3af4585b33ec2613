"""Reading the text, tables and charts in a deck's XML, for tools and graders alike."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from typing import Any

from lxml import etree

from cowork_servers._kit.errors import ToolError

MAX_CHART_CELLS = 100_000

_OPEN_XML = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "a": f"{_OPEN_XML}/drawingml/2006/main",
    "c": f"{_OPEN_XML}/drawingml/2006/chart",
    "dgm": f"{_OPEN_XML}/drawingml/2006/diagram",
    "mc": f"{_OPEN_XML}/markup-compatibility/2006",
    "p": f"{_OPEN_XML}/presentationml/2006/main",
    "p14": "http://schemas.microsoft.com/office/powerpoint/2010/main",
    "r": f"{_OPEN_XML}/officeDocument/2006/relationships",
}
# A slide's number and the date of viewing are filled in by the viewer, and say nothing.
_PIECES = "a:r/a:t | a:br | a:fld[not(@type='slidenum' or starts-with(@type, 'datetime'))]/a:t"
_COVERED = "@hMerge='1' or @hMerge='true' or @vMerge='1' or @vMerge='true'"
_DAY_ZERO = date(1899, 12, 30)


def select(element: Any, path: str) -> Any:
    """The result of an XPath expression with the prefixes of `NAMESPACES`."""
    return _compiled(path)(element)


@cache
def _compiled(path: str) -> etree.XPath:
    return etree.XPath(path, namespaces=NAMESPACES, smart_strings=False)


def paragraph_text(paragraph: Any) -> str:
    pieces = select(paragraph, _PIECES)
    return "".join("\n" if piece.tag.endswith("}br") else piece.text or "" for piece in pieces)


def text_of(element: Any) -> str:
    """A line for each paragraph below the element."""
    return "\n".join(map(paragraph_text, select(element, ".//a:p")))


def table_rows(table: Any) -> list[list[str]]:
    """A merged cell's text is at its first position, and the others are empty."""
    return [
        ["" if select(cell, _COVERED) else text_of(cell) for cell in select(row, "a:tc")]
        for row in select(table, "a:tr")
    ]


def chart_rows(chart: Any, percentage: Callable[[float], float] = float) -> list[list[Any]]:
    """The data that a chart shows: the series' names, then a row for each category.

    A value that is shown as a percentage is passed through `percentage`.
    """
    series = select(chart, ".//c:ser")
    header = ["", *(select(each, "string(c:tx//c:v)") for each in series)]
    rows: dict[tuple[int, object], list[Any]] = {}
    categories: dict[int, object] = {}
    for column, each in enumerate(series, 1):
        categories = (own := _points(each, "c:cat | c:xVal", percentage)) or categories
        values = _points(each, "c:val | c:yVal", percentage)
        for at in sorted(own | values):
            name = categories.get(at, at + 1)
            rows.setdefault((at, name), [name, *[None] * len(series)])[column] = values.get(at)
            if len(rows) * len(header) > MAX_CHART_CELLS:
                raise ToolError(f"a chart has more than {MAX_CHART_CELLS:,} values.")
    return [header, *(rows[at] for at in sorted(rows, key=lambda at: at[0]))]


def _points(series: Any, role: str, percentage: Callable[[float], float]) -> dict[int, object]:
    """Of several levels of categories, the innermost."""
    points: dict[int, object] = {}
    for held in select(series, f"(({role})//*[c:pt])[1]"):
        numeric = held.tag.endswith(("}numCache", "}numLit"))
        form = select(held, "string(c:formatCode)").lower()
        for point in select(held, "c:pt"):
            text = select(point, "string(c:v)")
            points[int(point.get("idx"))] = _number(text, form, percentage) if numeric else text
    return points


def _number(text: str, form: str, percentage: Callable[[float], float]) -> object:
    try:
        number = float(text)
        whole = int(number)
        if "yy" in form:
            return _DAY_ZERO + timedelta(whole)
    except (ValueError, OverflowError):
        return text
    return percentage(number) if "%" in form else whole if whole == number else number
