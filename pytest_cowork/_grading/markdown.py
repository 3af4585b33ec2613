"""What a reader sees of a page of Markdown."""

from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from pytest_cowork._grading.documents import Block
from pytest_cowork._grading.html import visible_text


@lru_cache(maxsize=8)
def read_markdown(text: str) -> tuple[Block, ...]:
    """A block for each heading, table and other line. An item of a list begins with `- `."""
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    return tuple(_blocks(SyntaxTreeNode(tokens)))


def as_lines(text: str) -> Iterator[Block]:
    return (Block(line) for line in text.split("\n") if line.strip())


def as_table(rows: list[list[str]]) -> Block:
    return Block("\n".join("\t".join(row) for row in rows), rows=rows)


def _blocks(parent: SyntaxTreeNode) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Block(_text(node), int(node.tag[1]))
            case "table":
                rows = (row for part in node.children for row in part.children)
                yield as_table([[_text(cell) for cell in row.children] for row in rows])
            case "paragraph":
                opens_item = parent.type == "list_item" and node is parent.children[0]
                yield from as_lines(f"{'- ' * opens_item}{_text(node)}")
            case "html_block":
                yield from as_lines(visible_text(node.content))
            case "fence" | "code_block":
                yield from as_lines(node.content)
            case _:
                yield from _blocks(node)


def _text(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text" | "code_inline":
            return node.content
        case "softbreak" | "hardbreak":
            return "\n"
        case "html_inline" if node.content.lower().startswith("<br"):
            return "\n"
        case "image":
            return ""
    return "".join(map(_text, node.children))
