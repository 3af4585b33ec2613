"""Footnotes and endnotes: a mark in the body, and an entry in a part of their own."""

from collections import Counter
from typing import Literal

from cowork_servers._kit import ToolError
from cowork_servers._word.document import Document
from cowork_servers._word.formatting import Font
from cowork_servers._word.markup import (
    Element,
    detach,
    ensure,
    insert,
    new,
    number,
    put,
    select,
)
from cowork_servers._word.runs import new_run, remove_piece, text_in
from cowork_servers._word.styles import Styles, id_of


class Notes:
    def __init__(self, document: Document, kind: Literal["footnote", "endnote"]) -> None:
        self._document = document
        self._kind = kind
        self._styles = Styles(document)

    @property
    def marks(self) -> list[Element]:
        return select(self._document.body, f".//w:{self._kind}Reference")

    @property
    def entries(self) -> list[Element]:
        """Without the separator lines, which are stored as notes too."""
        path = f"w:{self._kind}[not(@w:type) or @w:type='normal']"
        return self._document.select(f"{self._kind}s", path)

    def texts(self) -> dict[int, str]:
        return {id_of_note(entry): text_in(entry).strip() for entry in self.entries}

    def add(self, text: str) -> tuple[int, Element]:
        """Store a note. Returns its id, and the run with its mark for the caller to place."""
        if not text.strip():
            raise ToolError(f"The {self._kind} is empty. Give its text.")
        root = self._root()
        note_id = 1 + max([0, *map(id_of_note, [*root, *self.marks])])
        paragraph = new("p", self._raised(new(f"{self._kind}Ref")), new_run(f" {text}"))
        put(paragraph, "pPr/pStyle", val=id_of(self.text_style()))
        root.append(new(self._kind, paragraph, id=note_id))
        return note_id, self._raised(new(f"{self._kind}Reference", id=note_id))

    def delete(self, note_id: int) -> None:
        for mark in self.marks:
            if id_of_note(mark) == note_id:
                remove_piece(mark)
        for entry in self.entries:
            if id_of_note(entry) == note_id:
                detach(entry)

    def faults(self) -> dict[str, list[int]]:
        """The ids with each kind of fault, for the kinds that occur."""
        marks, entries = (Counter(map(id_of_note, each)) for each in (self.marks, self.entries))
        found = {
            "marks_without_note": marks.keys() - entries.keys(),
            "notes_without_mark": entries.keys() - marks.keys(),
            "ids_used_twice": {key for key, count in (marks | entries).items() if count > 1},
        }
        return {fault: sorted(ids) for fault, ids in found.items() if ids}

    def delete_orphans(self) -> list[int]:
        """Delete marks that have no note and notes that have no mark. Returns their ids."""
        orphans = sorted(set(map(id_of_note, self.marks)) ^ set(map(id_of_note, self.entries)))
        for note_id in orphans:
            self.delete(note_id)
        return orphans

    def text_style(self) -> Element:
        if (style := self._styles.find(name := f"{self._kind} text")) is None:
            style = self._styles.add(name, "paragraph", self._styles.require("Normal"))
            put(style, "pPr/spacing", after=0, line=240, lineRule="auto")
            Font(size=10).apply(style)
        return style

    def _raised(self, mark: Element) -> Element:
        if (style := self._styles.find(name := f"{self._kind} reference")) is None:
            style = self._styles.add(name, "character")
            put(style, "rPr/vertAlign", val="superscript")
        return new("r", new("rPr", new("rStyle", val=id_of(style))), mark)

    def _root(self) -> Element:
        """The part, with the two separator lines that Word expects in it."""
        if len(root := self._document.root(f"{self._kind}s")) == 0:
            settings = ensure(self._document.root("settings"), f"{self._kind}Pr")
            for note_id, line in ((-1, "separator"), (0, "continuationSeparator")):
                root.append(new(self._kind, new("p", new("r", new(line))), type=line, id=note_id))
                insert(settings, new(self._kind, id=note_id))
        return root


def id_of_note(element: Element) -> int:
    return number(element, "@w:id")
