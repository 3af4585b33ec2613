"""Alterations of what a solution did to the pages of a knowledge base."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cowork_db import Change, Database
from cowork_servers._notion.arguments import rich
from cowork_servers._notion.content import TEXTS, kind_of, parent_of, properties_of, text_of
from pytest_cowork._certify import cells
from pytest_cowork._certify.alteration import UNUSED_ID, Alteration, within
from pytest_cowork._certify.amendments import inserted, updated
from pytest_cowork._certify.page_bodies import as_blocks, as_markdown, body_variations
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.articles import TABLES, Article, Library, PageId, values_of
from pytest_cowork._grading.documents import Block
from pytest_cowork._grading.key import Key
from pytest_cowork._grading.tables import Table

_Variation = tuple[str, str, list[Change], bool]
"""The part altered, how, the changes that do it, and whether it is harmless."""


def page_alterations(answer: Answer, key: Key, database: Database) -> Iterator[Alteration]:
    """`answer` is settled, and the database is as the solution left it."""
    log = [change for change in answer.log if change.table in TABLES]
    if not log:
        return
    now = Library.read(
        database, (row["id"] for row in database.query("SELECT id FROM notion.pages"))
    )
    start = now.after(replace(c, before=c.after, after=c.before) for c in log)
    touched = dict.fromkeys(filter(None, map(now.page_of, log)))
    tables = [table for check in key.checks if (table := getattr(check, "_table", None))]
    tables = [table for table in tables if isinstance(table, Table)]
    for number in touched:
        old, new = start.article(number), now.article(number)
        if (page := new or old) is None:
            continue
        place = f"page/{page.title}"
        rest = [change for change in answer.log if now.page_of(change) != number]
        yield Alteration(place, "left undone", replace(answer, log=rest))
        for part, what, more, harmless in _Page(now, new, old).variations(tables) if new else ():
            result = replace(answer, log=[*answer.log, *more])
            yield Alteration(within(place, part), what, result, harmless)
    for what, more, harmless in _bystanders(now, {change.table for change in log}, [*touched]):
        yield Alteration("collateral", what, replace(answer, log=[*answer.log, *more]), harmless)


class _Page:
    """A page as the solution left it. Each variation is further changes to it."""

    def __init__(self, library: Library, page: Article, before: Article | None) -> None:
        self._rows, self._page, self._before = library.tables, page, before
        self._in_teamly = isinstance(page.id, int)
        self._table = "teamly.pages" if self._in_teamly else "notion.pages"
        self._row = self._rows[self._table][page.id]

    def variations(self, tables: Sequence[Table]) -> Iterator[_Variation]:
        page, old = self._page, self._before
        yield "title", "changed", self._titled(str(cells.changed(page.title))), False
        yield "place", "moved", self._moved(), False
        if old is None:
            twin = self._row | {"id": UNUSED_ID if self._in_teamly else "twin"}
            yield "", "made twice", [inserted(self._table, twin)], False
            yield "title", "other case and spaces", self._titled(f" {page.title.swapcase()} "), True
        yield from self._labels() if self._in_teamly else (*self._properties(), *self._comments())
        for part, what, blocks, harmless in body_variations(
            page.blocks, old.blocks if old else None, tables
        ):
            yield part, what, self._rewritten(blocks), harmless

    def _with(self, **columns: object) -> list[Change]:
        return [updated(self._table, self._row, **columns)]

    def _with_property(self, name: str, kind: str, payload: object) -> list[Change]:
        return self._with(properties=properties_of(self._row) | {name: {kind: payload}})

    def _titled(self, title: str) -> list[Change]:
        if self._in_teamly:
            return self._with(title=title)
        names = (n for n, entry in properties_of(self._row).items() if kind_of(entry) == "title")
        return self._with_property(next(names, "title"), "title", rich(title))

    def _moved(self) -> list[Change]:
        if self._in_teamly and self._row["parent_id"]:
            return self._with(parent_id=None)
        if self._in_teamly:
            if others := self._rows["teamly.spaces"].keys() - {self._row["space_id"]}:
                return self._with(space_id=min(others, key=str))
            space = {"id": UNUSED_ID, "key": "ELSEWHERE", "name": "Somewhere else"}
            return [inserted("teamly.spaces", space), *self._with(space_id=UNUSED_ID)]
        other = min(self._rows[self._table].keys() - {self._page.id}, key=str, default="elsewhere")
        return self._with(
            parent={"workspace": True} if parent_of(self._row) else {"page_id": other}
        )

    def _labels(self) -> Iterator[_Variation]:
        table = "teamly.page_labels"
        links = [link for link in self._rows[table].values() if link["page_id"] == self._page.id]
        for link in links:
            name = self._rows["teamly.labels"][link["label_id"]]["name"]
            yield (
                "labels",
                f"{name} left out",
                [Change("delete", table, link, None, (*link,))],
                False,
            )
        if links or self._before:
            label = inserted("teamly.labels", {"id": UNUSED_ID, "name": "something-else"})
            link = {"page_id": self._page.id, "label_id": UNUSED_ID}
            yield (
                "labels",
                "one more",
                [label, Change("insert", table, None, link, (*link,))],
                False,
            )

    def _properties(self) -> Iterator[_Variation]:
        old = self._before.properties if self._before else {}
        for name, (kind, value) in values_of(self._row).items():
            if kind == "title":
                continue
            yield (
                name,
                f"{value} changed",
                self._with_property(name, kind, _wrong(kind, value)),
                False,
            )
            yield name, "emptied", self._with_property(name, kind, None), False
            if kind in TEXTS and old.get(name) != value:
                pieces = rich(value[:1].swapcase()) + rich(value[1:].swapcase())
                yield (
                    name,
                    "in two pieces and other case",
                    self._with_property(name, kind, pieces),
                    True,
                )
        yield "properties", "one more set", self._with_property("Invented", "number", 1), False

    def _comments(self) -> Iterator[_Variation]:
        table, old = "notion.comments", self._before.comments if self._before else {}
        extra = {"id": "extra", "parent": {"page_id": self._page.id}, "rich_text": rich("Hello")}
        yield "comment", "one more", [inserted(table, extra)], False
        for row in (self._rows[table][key] for key in self._page.comments if key not in old):
            text = text_of(row["rich_text"])
            for what, new in damaged_texts(text):
                yield "comment", what, [updated(table, row, rich_text=rich(new))], False
            for what, new in equivalent_texts(text, greeting=True):
                yield "comment", what, [updated(table, row, rich_text=rich(new))], True

    def _rewritten(self, blocks: Sequence[Block]) -> list[Change]:
        if self._in_teamly:
            return self._with(body=as_markdown(blocks))
        table = "notion.blocks"
        old = (row for row in self._rows[table].values() if row["parent_id"] == self._page.id)
        return [
            *(updated(table, row, archived=True, in_trash=True) for row in old),
            *(inserted(table, row) for row in as_blocks(blocks, str(self._page.id))),
        ]


def _wrong(kind: str, value: Any) -> object:
    """What a property of that type holds in place of this value."""
    if kind == "date":
        first, *last = value if isinstance(value, list) else [value]
        return {"start": cells.changed(first), "end": next(iter(last), None)}
    if isinstance(value, list):
        return [{"id": each, "name": each} for each in (*value[1:], "something-else")]
    new = cells.changed(value)
    return (
        rich(str(new)) if kind in TEXTS else {"name": new} if kind in ("select", "status") else new
    )


def _bystanders(
    library: Library, changed: set[str], touched: Sequence[PageId]
) -> Iterator[tuple[str, list[Change], bool]]:
    for base in sorted({table.partition(".")[0] for table in changed}):
        rows = library.tables[table := f"{base}.pages"]
        others = sorted(rows.keys() - {*touched}, key=str)
        for row in (rows[key] for key in others[:1]):
            if base == "teamly":
                yield "another page emptied", [updated(table, row, body="Nothing")], False
            else:
                yield "another page archived", [updated(table, row, archived=True)], False
                draft = inserted(table, row | {"id": "draft", "archived": True})
                yield "a page made and archived", [draft], True
