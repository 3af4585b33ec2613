"""Decks, slides and shapes as the tools report them."""

from typing import Any

from pptx.shapes.group import GroupShape
from pptx.util import Inches

from cowork_servers._kit.slides import chart_rows, select, table_rows, text_of

PROPERTIES = ("title", "subject", "author", "keywords", "comments")

_KINDS = {
    "table": "self::p:graphicFrame//a:tbl",
    "chart": "self::p:graphicFrame//c:chart",
    "picture": "self::p:pic",
    "group": "self::p:grpSp",
    "connector": "self::p:cxnSp",
    "text shape": "self::p:sp",
}


def inches(length: int | None) -> float | None:
    return None if length is None else round(length / Inches(1), 2)


def shapes_of(holder: Any) -> list[Any]:
    """Back to front, each group followed by its members. A shape's index is its place here."""
    return [
        each
        for shape in holder.shapes
        for each in (shape, *(shapes_of(shape) if isinstance(shape, GroupShape) else ()))
    ]


def kind_of(shape: Any) -> str:
    return next((kind for kind, path in _KINDS.items() if select(shape.element, path)), "object")


def title_of(slide: Any) -> str:
    title = slide.shapes.title
    return "" if title is None else text_of(title.element)


def properties(deck: Any) -> dict[str, str]:
    return {name: getattr(deck.core_properties, name) for name in PROPERTIES}


def outline(deck: Any) -> list[dict[str, Any]]:
    return [
        {"slide_index": at, "title": title_of(each), "layout": each.slide_layout.name}
        for at, each in enumerate(deck.slides)
    ]


def masters(deck: Any) -> list[list[dict[str, Any]]]:
    """The layouts of each master. Their indexes run on from one master to the next."""
    found: list[list[dict[str, Any]]] = []
    for master in deck.slide_masters:
        layouts = enumerate(master.slide_layouts, sum(map(len, found)))
        found.append(
            [
                {"layout_index": at, "name": each.name, "placeholders": placeholders(each)}
                for at, each in layouts
            ]
        )
    return found


def layout_names(deck: Any) -> dict[int, str]:
    return {each["layout_index"]: each["name"] for master in masters(deck) for each in master}


def placeholders(page: Any) -> list[dict[str, Any]]:
    return [_placeholder(each) | _position(each) for each in page.placeholders]


def slide(page: Any) -> dict[str, Any]:
    shapes = [
        {"shape_index": at, "name": each.name, "kind": kind_of(each)}
        | _placeholder(each)
        | _position(each)
        | _content(each)
        for at, each in enumerate(shapes_of(page))
    ]
    heading = {"title": title_of(page), "layout": page.slide_layout.name}
    return heading | {"shapes": shapes} | _aside(page)


def slide_text(page: Any) -> dict[str, Any]:
    contents = ({"shape_index": at} | _content(each) for at, each in enumerate(shapes_of(page)))
    shapes = [each for each in contents if len(each) > 1]
    return {"title": title_of(page), "shapes": shapes} | _aside(page)


def plain_text(page: Any) -> str:
    content = slide_text(page)
    lines: list[str] = []
    for shape in content["shapes"]:
        lines += filter(None, [shape.get("text")])
        for row in shape.get("rows", ()):
            lines.append("\t".join("" if cell is None else str(cell) for cell in row))
    return "\n".join([*lines, *filter(None, [content.get("notes")])])


def _aside(page: Any) -> dict[str, Any]:
    body = page.notes_slide.notes_placeholder if page.has_notes_slide else None
    found = {
        "notes": body is not None and text_of(body.element),
        "hidden": page.element.get("show") in ("0", "false"),
    }
    return {name: value for name, value in found.items() if value}


def _placeholder(shape: Any) -> dict[str, Any]:
    if not shape.is_placeholder:
        return {}
    form = shape.placeholder_format
    return {"placeholder_idx": form.idx, "type": form.type.name.lower()}


def _position(shape: Any) -> dict[str, Any]:
    return {side: inches(getattr(shape, side)) for side in ("left", "top", "width", "height")}


def _content(shape: Any) -> dict[str, Any]:
    match kind_of(shape):
        case "table":
            return {"rows": table_rows(select(shape.element, ".//a:tbl")[0])}
        case "chart":
            chart = shape.chart.element
            titles = "\n".join(map(text_of, select(chart, ".//c:title")))
            return ({"text": titles} if titles else {}) | {"rows": chart_rows(chart)}
        case "text shape" if text := text_of(shape.element).strip():
            return {"text": text}
    return {}
