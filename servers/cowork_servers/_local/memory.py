"""Getting back what does not fit in a model's context."""

from collections.abc import Mapping
from typing import Any

from cowork_servers._kit import Context, Effect, ToolError, choose, not_found, page_of, to_json
from cowork_servers._local.session import PAGE_CHARACTERS, Session, local

_MOST_SAVED = 64 * 2**20
_CALLS_A_PAGE = 30
_PREVIEW = 120


@local.tool(Effect.ADDS)
def save_overlong_output(context: Context, content: str, label: str = "") -> dict[str, Any]:
    """Keep a text outside your context, and get an id to read it by with view_overlong_output."""
    session = context.once(Session)
    if sum(map(len, session.outputs.values())) + len(content) > _MOST_SAVED:
        raise ToolError(f"At most {_MOST_SAVED:,} characters can be kept. Write a file instead.")
    return {"id": session.save(content), "label": label, "pages": _pages(content)}


@local.tool(Effect.READS)
def view_overlong_output(context: Context, id: str, page: int = 0) -> str:
    """Read a saved or cut output, 10,000 characters a page. Pages are counted from 0."""
    outputs = context.once(Session).outputs
    if id not in outputs:
        raise not_found("saved output", id, outputs)
    return _page(outputs[id], page)


@local.tool(Effect.CHANGES)
def manage_context(context: Context, action: str = "") -> Mapping[str, object]:
    """See how full your context is ("status", the default), or drop older tool results ("trim").

    The history tool can bring any of them back.
    """
    action = choose("action", action or "status", ["status", "trim"])
    if (window := context.once(Session).window) is None:
        raise ToolError("Your own program keeps your context, so this tool cannot see or trim it.")
    trimmed = {"trimmed_results": window.trim()} if action == "trim" else {}
    return {**trimmed, **window.status()}


@local.tool(Effect.READS)
def history(
    context: Context, action: str = "", query: str = "", seq: int | None = None, page: int = 0
) -> object:
    """Look back at your tool calls in this task, even those that have left your context.

    "list" (the default) lists them, "search" those whose arguments or result hold `query`, and
    "view" gives the whole result of the call numbered `seq`. Pages are counted from 0.
    """
    action = choose("action", action or "list", ["list", "search", "view"])
    events = context.once(Session).events
    calls = {
        str(e["seq"]): e
        for e in events
        if e["actor"] == context.actor and "content" in e and "tool" in e
    }
    if action == "view":
        if str(seq) not in calls:
            raise not_found("call with the seq", seq, calls)
        return _page(_result(calls[str(seq)]), page)
    if action == "search" and not query:
        raise ToolError("Give the text to search for as `query`.")
    if page < 0:
        raise ToolError("Pages are counted from 0.")
    found = [
        {
            "seq": call["seq"],
            "tool": call["tool"],
            "arguments": to_json(call["arguments"])[:_PREVIEW],
            "result": _result(call)[:_PREVIEW],
        }
        for call in calls.values()
        if call["tool"] != "history"
        and query.casefold() in f"{to_json(call['arguments'])}\n{_result(call)}".casefold()
    ]
    return page_of("calls", found, page + 1, _CALLS_A_PAGE, _CALLS_A_PAGE) | {"page": page}


def _result(call: Mapping[str, Any]) -> str:
    return "\n".join(block.get("text", f"[{block['type']}]") for block in call["content"])


def _pages(text: str) -> int:
    return max(1, -(-len(text) // PAGE_CHARACTERS))


def _page(text: str, page: int) -> str:
    last = _pages(text) - 1
    if not 0 <= page <= last:
        raise ToolError(f"The pages are 0 to {last}.")
    part = text[page * PAGE_CHARACTERS : (page + 1) * PAGE_CHARACTERS]
    return f"[Page {page} of 0 to {last}]\n{part}"
