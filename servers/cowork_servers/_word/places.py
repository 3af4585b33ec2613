"""Every paragraph of a document, with its place as results name it."""

from collections.abc import Iterator
from typing import Any

from cowork_servers._word.document import Document
from cowork_servers._word.grid import Grid
from cowork_servers._word.markup import Element, select, tag_of
from cowork_servers._word.runs import paragraphs_in


def in_the_flow(document: Document) -> Iterator[tuple[Element, dict[str, Any]]]:
    """The paragraphs of the body and its tables, in order, each with the indexes of its place."""
    paragraphs = tables = 0
    for block in document.blocks:
        if tag_of(block) == "p":
            yield block, {"paragraph_index": paragraphs}
            paragraphs += 1
        else:
            for cell in Grid(block).cells:
                place = {"table_index": tables, "row_index": cell.row, "col_index": cell.column}
                for inner in select(cell.elements[0], ".//w:p[not(ancestor::w:txbxContent)]"):
                    yield inner, place
            tables += 1


def outside_the_flow(document: Document) -> Iterator[tuple[Element, dict[str, Any]]]:
    """The paragraphs of text boxes, headers, footers and notes."""
    for kind, story in document.stories():
        for paragraph in paragraphs_in(story):
            if kind != "body":
                yield paragraph, {"in": kind}
            elif select(paragraph, "ancestor::w:txbxContent"):
                yield paragraph, {"in": "text box"}
