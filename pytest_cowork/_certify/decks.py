"""Alterations of a .pptx file, made in its XML."""

import copy
import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

import pptx
from lxml import etree

from cowork_servers._kit.slides import chart_rows, select, table_rows
from pytest_cowork._certify import slide_changes as changes
from pytest_cowork._certify.alteration import Edit, within
from pytest_cowork._certify.grids import Cells, Variation
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._grading.decks import read_deck
from pytest_cowork._grading.tables import Table
from pytest_cowork._grading.text import squash

_IS_TITLE = "p:nvSpPr/p:nvPr/p:ph[@type='title' or @type='ctrTitle']"
_TITLE = f".//p:sp[{_IS_TITLE}]//a:p"
_TEXT = f".//p:sp[not({_IS_TITLE})]//a:p[a:r]"
_NOTES = ".//p:sp[p:nvSpPr/p:nvPr/p:ph/@type='body']//a:p"
_CAPTIONS = ".//c:title//a:p"
_CONTENT = f".//p:sp[not({_IS_TITLE})][.//a:r] | .//p:graphicFrame | .//p:pic"
_SLIDES = "p:sldIdLst/p:sldId"


def deck_edits(
    path: str, data: bytes, original: bytes | None, keys: Sequence[Table], now: datetime
) -> Iterator[Edit]:
    """A slide that the solution left as it was must merely stay so."""
    deck = _Deck(data, keys)
    before = read_deck(path, original, now) if original else []
    contents = read_deck(path, data, now)
    for at, (part, content) in enumerate(zip(deck.slides, contents, strict=True)):
        place = f"{path}/slide {at + 1}"
        if not content.hidden:
            yield from deck.rearranged(place, at, contents[at + 1 : at + 2] not in ([], [content]))
        seen = set()
        for edit in deck.content(place, part):
            if content not in before or not (edit.harmless or edit.place in seen):
                seen.add(edit.place)
                yield edit
    for what, change in {
        "shapes in nested groups": changes.group,
        "text split into runs": changes.split_runs,
        "titles as text boxes": changes.unmark_title,
        "slides numbered": changes.number,
    }.items():
        yield Edit(path, what, deck.edited(change, *deck.slides), True)


class _Deck:
    def __init__(self, data: bytes, keys: Sequence[Table]) -> None:
        deck: Any = pptx.Presentation(io.BytesIO(data))
        self._main, self.slides = deck.part, [slide.part for slide in deck.slides]
        self._keys = keys
        # Saved again, because the library has renamed the parts.
        deck.save(saved := io.BytesIO())
        with zipfile.ZipFile(saved) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}

    def edited(self, change: Callable[[Any], object], *parts: Any) -> bytes:
        contents = dict(self._parts)
        for part in parts:
            change(root := self._root(part))
            contents[part.partname.membername] = etree.tostring(root)
        with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
            for name, content in contents.items():
                archive.writestr(name, content)
        return saved.getvalue()

    def rearranged(self, place: str, at: int, swap: bool) -> Iterator[Edit]:
        def listed(change: Callable[[Any], object]) -> bytes:
            return self.edited(lambda root: change(select(root, _SLIDES)[at]), self._main)

        yield Edit(place, "the slide dropped", listed(lambda it: it.getparent().remove(it)))
        yield Edit(place, "the slide doubled", listed(lambda it: it.addnext(copy.copy(it))))
        hidden = self.edited(lambda root: root.set("show", "0"), self.slides[at])
        yield Edit(place, "the slide hidden", hidden)
        if swap:
            swapped = listed(lambda it: it.addprevious(it.getnext()))
            yield Edit(f"{place}/order", "swapped with the next", swapped)

    def content(self, place: str, part: Any) -> Iterator[Edit]:
        root = self._root(part)
        if select(root, _CONTENT):
            yield Edit(place, "the slide emptied", self._without(part, _CONTENT))
        if select(root, f"{_TITLE}/a:r"):
            retitle = partial(changes.rewrite, _TITLE, "Something else")
            yield Edit(f"{place}/title", "another title", self.edited(retitle, part))
        yield from self._prose(f"{place}/title", part, _TITLE, whole=False)
        yield from self._prose(f"{place}/text", part, _TEXT)
        if part.has_notes_slide:
            yield from self._prose(f"{place}/notes", part.notes_slide.part, _NOTES)
        for at, table in enumerate(select(root, ".//a:tbl"), 1):
            yield from self._table(f"{place}/table {at}", part, f"(.//a:tbl)[{at}]", table)
        for at, link in enumerate(select(root, ".//c:chart/@r:id"), 1):
            gone = self._without(part, f"(.//p:graphicFrame[.//c:chart])[{at}]")
            yield Edit(f"{place}/chart {at}", "the chart removed", gone)
            yield from self._chart(f"{place}/chart {at}", part.related_part(link))

    def _prose(self, place: str, part: Any, path: str, whole: bool = True) -> Iterator[Edit]:
        """Without `whole` it is a name, which must keep its spelling but for letter case."""
        text = changes.read(path, self._root(part))
        for what, wrong in damaged_texts(text, whole=whole):
            yield Edit(place, what, self.edited(partial(changes.rewrite, path, wrong), part))
        for what, same in equivalent_texts(text, greeting=False):
            if whole or squash(same) == squash(text):
                content = self.edited(partial(changes.rewrite, path, same), part)
                yield Edit(place, what, content, True)

    def _table(self, place: str, part: Any, path: str, table: Any) -> Iterator[Edit]:
        yield Edit(place, "the table removed", self._without(part, f"{path}/../../.."))
        grid = Cells(table_rows(table), self._keys)
        for each in (*grid.damage(), *grid.equivalents()):
            yield self._varied(place, each, partial(changes.retable, path, each.rows), part)

    def _chart(self, place: str, part: Any) -> Iterator[Edit]:
        (_, *names), *rows = chart_rows(self._root(part))
        yield from self._prose(f"{place}/title", part, _CAPTIONS, whole=False)
        if not names:
            return
        # A chart has no name for its categories, and `Cells` finds the key by all the names.
        series = {*map(squash, names)}
        keyed = (key.columns[0] for key in self._keys if {*map(squash, key.columns[1:])} == series)
        grid = Cells([[next(keyed, "Category"), *names], *rows], self._keys)
        renamed = [["", "Something else", *names[1:]], *rows]
        backwards = [[row[0], *row[:0:-1]] for row in grid.rows]
        for each in (
            *grid.damage(),
            *filter(_is_plottable, grid.equivalents(layout=False)),
            Variation("", "a series renamed", renamed),
            Variation("", "a series dropped", [row[:-1] for row in grid.rows]),
            Variation("", "series reversed", backwards, harmless=True),
        ):
            yield self._varied(place, each, partial(changes.rechart, each.rows), part)

    def _varied(self, place: str, how: Variation, change: Callable[[Any], None], part: Any) -> Edit:
        where = within(place, how.column)
        return Edit(where, how.what, self.edited(change, part), how.harmless)

    def _without(self, part: Any, path: str) -> bytes:
        return self.edited(partial(changes.remove, path), part)

    def _root(self, part: Any) -> Any:
        parser = etree.XMLParser(resolve_entities=False)
        return etree.fromstring(self._parts[part.partname.membername], parser)


def _is_plottable(variation: Variation) -> bool:
    """Whether the categories still come first, and the values are still numbers."""
    values = (value for row in variation.rows[1:] for value in row[1:])
    return variation.what != "columns reversed" and not any(isinstance(v, str) for v in values)
