"""Blocks as a call gives them: checked, and then stored."""

from dataclasses import dataclass
from typing import Any

from cowork_db import Row
from cowork_servers._kit import Context, ToolError, choose
from cowork_servers._notion.arguments import checked_text, decoded, malformed, rich
from cowork_servers._notion.content import body_of
from cowork_servers._notion.store import BLOCKS, create

MAX_BLOCKS = 1000

_TEXTUAL = (
    *("paragraph", "heading_1", "heading_2", "heading_3", "bulleted_list_item"),
    *("numbered_list_item", "to_do", "toggle", "quote", "callout", "code"),
)
_CHILDLESS = (
    *("code", "table_row", "divider", "table_of_contents", "breadcrumb", "equation", "bookmark"),
    *("embed", "link_to_page", "image", "video", "audio", "file", "pdf"),
)
TYPES = tuple(dict.fromkeys([*_TEXTUAL, "table", "column_list", "column", *_CHILDLESS]))
_DEEPEST = 10


@dataclass(frozen=True)
class Draft:
    type: str
    body: Row
    children: list["Draft"]

    @property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)


def drafts(given: list[Any], parent: Row | None) -> list[Draft]:
    """`parent` is the block that they will go in, or None for a page."""
    result = _drafts(given, parent["type"] if parent else "", body_of(parent) if parent else {}, 0)
    if sum(draft.size for draft in result) > MAX_BLOCKS:
        raise ToolError(f"One call may add {MAX_BLOCKS:,} blocks at most. Split it up.")
    return result


def save(
    context: Context, new: list[Draft], parent_type: str, parent: str, first: int
) -> list[Row]:
    """Store the blocks from position `first` on, and return those of the top level."""
    rows = []
    for position, draft in enumerate(new, first):
        values = {"parent_type": parent_type, "parent_id": parent, "position": position}
        content = {"type": draft.type, "block_data": {draft.type: draft.body}}
        row = create(context, BLOCKS, values | content | {"has_children": bool(draft.children)})
        save(context, draft.children, "block_id", row["id"], 0)
        rows.append(row)
    return rows


def checked_body(kind: str, body: Row, width: object) -> Row:
    """A block's own fields. `width` is that of the table that a row is in."""
    if kind in _TEXTUAL:
        return body | {"rich_text": checked_text(f"{kind}.rich_text", body.get("rich_text"))}
    if kind == "table_row":
        if not isinstance(cells := body.get("cells"), list) or len(cells) != width:
            raise malformed("table_row.cells", cells, f"a list of {width} rich texts")
        return body | {"cells": [checked_text("A cell", cell) for cell in cells]}
    if kind == "table" and not (type(body.get("table_width")) is int and body["table_width"] > 0):
        raise malformed("table.table_width", body.get("table_width"), "the number of columns")
    return body


def _drafts(given: Any, parent_type: str, parent: Row, depth: int) -> list[Draft]:
    if not isinstance(given, list):
        raise malformed("children", given, "a list of blocks")
    if given and parent_type in _CHILDLESS:
        raise ToolError(f"A {parent_type} block cannot hold others. Add them to its parent.")
    if given and depth == _DEEPEST:
        raise ToolError(f"The blocks of one call may nest {_DEEPEST} deep at most.")
    return [_draft(decoded(each), parent_type, parent, depth) for each in given]


def _draft(block: Any, parent_type: str, parent: Row, depth: int) -> Draft:
    if isinstance(block, str):
        block = {"paragraph": {"rich_text": rich(block)}}
    held = [kind for kind in TYPES if kind in block] if isinstance(block, dict) else []
    if len(held) != 1 or not isinstance(block[held[0]], dict):
        wanted = f'one type with its fields, as in {{"divider": {{}}}}. Types: {", ".join(TYPES)}'
        raise malformed("A block", block, wanted)
    kind = choose("type in that block called", str(block.get("type") or held[0]), held)
    if (kind == "table_row") != (parent_type == "table"):
        raise ToolError("A table holds table_row blocks and no others, and only a table does.")
    body = dict(block[kind])
    children = body.pop("children", None) or block.get("children") or []
    body = checked_body(kind, body, parent.get("table_width"))
    return Draft(kind, body, _drafts(children, kind, body, depth + 1))
