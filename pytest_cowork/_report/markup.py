"""HTML in which every string is text unless this module made it."""

import base64
import hashlib
import html
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

STYLESHEET = "report.css"

_VOID = frozenset({"img", "input", "link", "meta", "wbr"})
_POLICY = (
    "default-src 'none'; style-src 'self' file:; img-src 'self' file: data:; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)


@dataclass(frozen=True, slots=True)
class Html:
    source: str


Content: TypeAlias = "Html | str | int | Iterable[Content] | None"


def tag(name: str, /, *children: Content, **attributes: str | float | None) -> Html:
    """`class_` stands for `class`, and `aria_label` for `aria-label`. None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    if name in _VOID:
        return Html(f"<{name}{written}>")
    return Html(f"<{name}{written}>{_source(children)}</{name}>")


def table(label: str, header: Iterable[Content], rows: Content, kind: str | None = None) -> Html:
    """One that scrolls sideways by itself in a narrow window, by keyboard too."""
    head = tag("thead", tag("tr", (tag("th", title, scope="col") for title in header)))
    return scroller(label, tag("table", head, tag("tbody", rows), class_=kind))


def scroller(label: str, content: Content) -> Html:
    return tag("div", content, class_="scroll", role="region", aria_label=label, tabindex=0)


def row(*cells: Content) -> Html:
    return tag("tr", (tag("td", cell) for cell in cells))


def section(anchor: str, title: str, *content: Content) -> Html:
    return tag("section", tag("h2", title), content, id=anchor)


def fold(summary: Content, *content: Content, shown: bool = False) -> Html:
    return tag("details", tag("summary", summary), content, open="" if shown else None)


def facts(pairs: Iterable[tuple[str, Content]]) -> Html:
    items = (tag("div", tag("dt", k), tag("dd", v)) for k, v in pairs if v is not None)
    return tag("dl", items, class_="facts")


def remark(*content: Content) -> Html:
    return tag("p", content, class_="remark")


def warning(*content: Content) -> Html:
    return tag("p", content, class_="warning")


def json_island(name: str, text: str) -> Html:
    """JSON for the page's script to read. With no `<` in it, it cannot end its element."""
    return tag("script", Html(text.replace("<", "\\u003c")), type="application/json", id=name)


def page(title: str, root: str, body: Content, script: str = "") -> bytes:
    """A document that may run `script` and nothing else. `root` leads to the report's folder."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"{_POLICY}; script-src 'sha256-{digest}'" if script else _POLICY
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
        tag("link", rel="stylesheet", href=root + STYLESHEET),
    )
    code = tag("script", Html(script)) if script else None
    document = tag("html", head, tag("body", body, code), lang="en")
    return f"<!doctype html>\n{document.source}\n".encode(errors="backslashreplace")


def _source(content: Content) -> str:
    if isinstance(content, Html):
        return content.source
    if isinstance(content, str | int):
        return html.escape(str(content), quote=False)
    return "".join(map(_source, content or ()))
