"""The tools of canvases: Markdown documents, whose sections begin at their headings."""

import hashlib
import itertools
import re
from collections import Counter
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Table, ToolError, not_found
from cowork_servers._slack.chat import Chat
from cowork_servers._slack.product import slack

CANVASES = Table("slack.canvases", "canvas")

_LONGEST = 200_000
_HEADING = re.compile(r"#{1,6} +\S.*")

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Content = Annotated[str, Field(max_length=_LONGEST)]
Action = Literal["append", "prepend", "replace"]


@slack.tool(Effect.READS)
def slack_read_canvas(context: Context, canvas_id: str) -> Row:
    """Read a canvas's Markdown and its sections' ids. A search of files finds canvases."""
    chat = Chat(context)
    canvas = CANVASES.get(context, canvas_id)
    return _outline(chat, canvas) | {"content": canvas["content"]}


@slack.tool(Effect.ADDS)
def slack_create_canvas(context: Context, title: Title, content: Content) -> Row:
    """Create a canvas, a Markdown document that everyone can read. It cannot be deleted."""
    chat = Chat(context)
    values = {"id": chat.new_id(CANVASES.name, "F"), "title": title, "content": content}
    return _outline(chat, CANVASES.insert(context, values | {"user_id": chat.me}))


@slack.tool(Effect.CHANGES)
def slack_update_canvas(
    context: Context,
    canvas_id: str,
    content: Content,
    action: Action,
    section_id: str | None = None,
) -> Row:
    """Add Markdown to the end or start of a canvas, or replace all of it.

    With `section_id`, do that to the text between one heading and the next. A replacement that
    begins with a heading replaces the heading too.
    """
    chat = Chat(context)
    canvas = CANVASES.get(context, canvas_id)
    old = canvas["content"]
    if not section_id:
        new = _edited(old, content, action)
    elif section := _sections(old).get(section_id.strip()):
        start, end = section
        heading, _, body = old[start:end].partition("\n")
        if action == "replace" and _HEADING.match(content.lstrip()):
            heading = ""
        new = _joined(old[:start], heading, _edited(body, content, action), old[end:])
    else:
        raise not_found("section", section_id, _sections(old))
    if len(new) > _LONGEST:
        raise ToolError(f"A canvas holds at most {_LONGEST:,} characters. Start another.")
    return _outline(chat, CANVASES.update(context, canvas["id"], {"content": new}))


def _edited(old: str, new: str, action: Action) -> str:
    return _joined(*{"append": (old, new), "prepend": (new, old), "replace": (new,)}[action])


def _joined(*blocks: str) -> str:
    return "\n\n".join(block.strip("\n") for block in blocks if block.strip())


def _sections(text: str) -> dict[str, tuple[int, int]]:
    """Where each starts and ends. Its id comes from its heading, so it outlasts edits of others."""
    starts, at, in_code = {}, 0, False
    seen: Counter[str] = Counter()
    for line in text.split("\n"):
        in_code ^= line.startswith("```")
        if not in_code and _HEADING.match(line):
            seen[line] += 1
            starts[f"S{hashlib.sha256(f'{seen[line]}{line}'.encode()).hexdigest()[:8]}"] = at
        at += len(line) + 1
    return dict(zip(starts, itertools.pairwise([*starts.values(), len(text)]), strict=True))


def _outline(chat: Chat, canvas: Row) -> Row:
    text = canvas["content"]
    sections = [
        {"id": section, "heading": text[start:end].partition("\n")[0].lstrip("# ")}
        for section, (start, end) in _sections(text).items()
    ]
    author = chat.name_of(canvas["user_id"])
    return {"id": canvas["id"], "title": canvas["title"], "user": author, "sections": sections}
