"""The pages of both knowledge bases in one form, from their rows and the changes to those."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from cowork_db import Change, Database, Row
from cowork_servers._notion import content
from cowork_servers._notion.content import is_trashed, parent_of, text_of, title_of
from pytest_cowork._grading.documents import Block
from pytest_cowork._grading.evidence import altered
from pytest_cowork._grading.markdown import as_lines, as_table, read_markdown
from pytest_cowork._grading.standing import row_of

TABLES = (
    *(f"teamly.{name}" for name in ("spaces", "pages", "labels", "page_labels")),
    *(f"notion.{name}" for name in ("users", "databases", "pages", "blocks", "comments")),
)
PAGE_TABLES = ("teamly.pages", "notion.pages")
PageId = int | str
"""A number in teamly, and a text in notion."""

_SOURCES = {name: f"{name} t" for name in TABLES} | {
    "notion.blocks": "notion.blocks t JOIN below USING (id)"
}
_LIBRARY = """
    WITH RECURSIVE below (id) AS (
        SELECT unnest(%s::text[])
        UNION SELECT block.id FROM notion.blocks block JOIN below ON block.parent_id = below.id
    )
    SELECT
""" + ", ".join(
    f"""(SELECT string_agg(to_jsonb(t.*)::text, ',') FROM {source}) AS "{name}" """
    for name, source in _SOURCES.items()
)
_DEEPEST = 100
_BULLETS = ("bulleted_list_item", "numbered_list_item", "to_do")


@dataclass(frozen=True)
class Article:
    id: PageId
    title: str
    path: Sequence[tuple[str, ...]]
    """What it is in, outermost first. A space goes by its name and by its key."""
    place: object
    """The same by ids, which stay when something is renamed."""
    blocks: Sequence[Block]
    looks: Row
    """Its author, icon and cover."""
    labels: Sequence[str] = ()
    properties: Row = field(default_factory=dict)
    comments: Mapping[str, str] = field(default_factory=dict)
    home: tuple[str, Hashable] | None = None
    """The table and the key of its space or database."""


class Library:
    """The rows of both knowledge bases, as the change log has them, by table and key."""

    def __init__(self, tables: Mapping[str, Mapping[Hashable, Row]]) -> None:
        self.tables = tables

    @classmethod
    def read(cls, database: Database, pages: Iterable[PageId]) -> "Library":
        """With the blocks of just these pages."""
        tables = {}
        for name, text in database.query(_LIBRARY, [[*map(str, pages)]])[0].items():
            rows = json.loads(f"[{text or ''}]", parse_float=Decimal)
            tables[name] = {key_of(row): row for row in rows}
        return cls(tables)

    def after(self, changes: Iterable[Change]) -> "Library":
        tables = {name: dict(rows) for name, rows in self.tables.items()}
        for change in (change for change in changes if change.table in tables):
            if change.after:
                tables[change.table][key_of(change.after)] = change.after
            elif change.before:
                tables[change.table].pop(key_of(change.before), None)
        return Library(tables)

    def page_of(self, change: Change) -> PageId | None:
        """The page that a changed row is part of."""
        row = row_of(change)
        key: Any = None
        if change.table in (*PAGE_TABLES, "teamly.page_labels"):
            key = row.get("page_id", row.get("id"))
        elif change.table in ("notion.blocks", "notion.comments"):
            key = parent_of([row, *self._above(row, "notion.blocks")][-1])
        return key if isinstance(key, int | str) else None

    def has(self, key: PageId) -> bool:
        return any(key in self.tables[table] for table in PAGE_TABLES)

    def article(self, key: PageId) -> Article | None:
        """None for a page that is gone or in the trash."""
        if row := self.tables["teamly.pages"].get(key):
            return self._from_teamly(row)
        row = self.tables["notion.pages"].get(key)
        above = [*self._above(row, "notion.pages", "notion.databases")] if row else []
        return (
            self._from_notion(row, above)
            if row and not any(map(is_trashed, [row, *above]))
            else None
        )

    def _above(self, row: Row, *tables: str) -> Iterator[Row]:
        for _ in range(_DEEPEST):
            key = parent_of(row)
            if not (holders := [self.tables[t][key] for t in tables if key in self.tables[t]]):
                return
            yield (row := holders[0])

    def _from_teamly(self, page: Row) -> Article:
        space, names = self.tables["teamly.spaces"][page["space_id"]], self.tables["teamly.labels"]
        links = (
            k for k in self.tables["teamly.page_labels"].values() if k["page_id"] == page["id"]
        )
        titles = [(row["title"],) for row in self._above(page, "teamly.pages")]
        return Article(
            id=page["id"],
            title=page["title"],
            path=[(space["name"], space["key"]), *titles[::-1]],
            place=(space["key"], page["parent_id"]),
            blocks=read_markdown(page["body"] or ""),
            looks={"author": page["author"]},
            labels=sorted(names[link["label_id"]]["name"] for link in links),
            home=("teamly.spaces", space["id"]),
        )

    def _from_notion(self, page: Row, above: Sequence[Row]) -> Article:
        users, comments = self.tables["notion.users"], self.tables["notion.comments"].values()
        properties = {}
        for name, (kind, value) in values_of(page).items():
            if kind == "people":
                value = [
                    (users.get(key, {}).get("person") or {}).get("email", key) for key in value
                ]
            if kind != "title":
                properties[name] = value
        return Article(
            id=page["id"],
            title=title_of(page),
            path=[(title_of(row),) for row in above[::-1]],
            place=parent_of(page),
            blocks=[*self._blocks(page["id"])],
            looks={name: page[name] for name in ("icon", "cover")},
            properties=properties,
            comments={
                c["id"]: text_of(c["rich_text"]) for c in comments if parent_of(c) == page["id"]
            },
            home=("notion.databases", parent_of(page)),
        )

    @cached_property
    def _children(self) -> dict[str, list[Row]]:
        children = defaultdict(list)
        blocks = self.tables["notion.blocks"].values()
        for block in sorted(blocks, key=lambda row: (row["position"] or 0, row["id"])):
            if not is_trashed(block):
                children[block["parent_id"]].append(block)
        return children

    def _blocks(self, parent: str) -> Iterator[Block]:
        for block in self._children[parent]:
            if block["type"] == "table":
                if rows := [_cells(row) for row in self._children[block["id"]]]:
                    yield as_table(rows)
            else:
                yield from _own_blocks(block)
                yield from self._blocks(block["id"])


def key_of(row: Row) -> Hashable:
    return row["id"] if "id" in row else (row["page_id"], row["label_id"])


def values_of(page: Row) -> dict[str, tuple[str, Any]]:
    """The type and the plain value of each property that has one. A range of dates is a list."""
    values = {}
    for name, entry in content.properties_of(page).items():
        kind, payload = content.kind_of(entry), content.payload_of(entry)
        value = content.plain(kind, payload)
        if (
            kind == "date"
            and isinstance(payload, dict)
            and payload.get("end") not in (None, "", value)
        ):
            value = [value, payload["end"]]
        if value is not None and value is not False:
            values[name] = kind, value
    return values


def leftovers(changes: Sequence[Change]) -> list[Change]:
    """What notion keeps of a mistake that was undone, which no reader would see."""
    made = {c.after["id"]: c.after for c in changes if c.kind == "insert" and c.after}
    gone = content.trashed(made.values())
    return [c for c in changes if (c.after or {}).get("id") in gone or _reads_the_same(c)]


def _reads_the_same(change: Change) -> bool:
    if change.kind != "update" or not (change.before and change.after):
        return False
    versions, columns = (change.before, change.after), {*altered(change)}
    if change.table == "notion.pages" and columns <= {"properties"}:
        return values_of(change.before) == values_of(change.after)
    if change.table == "notion.blocks" and columns <= {"position", "has_children", "block_data"}:
        old, new = ((_cells(row), [*_own_blocks(row)]) for row in versions)
        return old == new
    return False


def _cells(block: Row) -> list[str]:
    return [text_of(cell) for cell in content.body_of(block).get("cells") or ()]


def _own_blocks(block: Row) -> Iterator[Block]:
    kind, body = block["type"] or "", content.body_of(block)
    if kind in ("heading_1", "heading_2", "heading_3"):
        yield Block(text_of(body.get("rich_text")), int(kind[-1]))
    elif "rich_text" in body:
        mark = "- " * (kind in _BULLETS) + "☑ " * bool(body.get("checked"))
        yield from as_lines(mark + text_of(body["rich_text"]))
    elif isinstance(link := body.get("external", body), dict) and "url" in link:
        yield Block(str(link["url"]))
