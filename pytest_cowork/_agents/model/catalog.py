"""The tools under names that every provider takes, and a search for those past its limit."""

import hashlib
import itertools
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic_ai.tools import ToolDefinition

from cowork_servers import LOCAL
from pytest_cowork._agents.model.schemas import acceptable
from pytest_cowork._toolbox import Tool

FIND, CALL = "find_tools", "call_tool"

_LONGEST_NAME = 64
_FOUND_A_PAGE = 8
_FIND_SCHEMA = {
    "properties": {
        "query": {
            "type": "string",
            "description": "Words of a tool's name or purpose, in English.",
        },
        "page": {"type": "integer", "description": "Counted from 0."},
    }
}
_CALL_SCHEMA = {
    "properties": {
        "name": {"type": "string"},
        "arguments": {"type": "object", "additionalProperties": True},
    },
    "required": ["name"],
}


class Catalog:
    def __init__(self, tools: Sequence[Tool], max_tools: int | None, gemini: bool) -> None:
        self.tools = _named(tools)
        self._gemini = gemini
        self.unlisted: list[str] = []
        """The tools that the model has to search for."""
        if max_tools is not None and len(self.tools) > max_tools:
            self.unlisted = _by_turns(self.tools)[max_tools - 2 :]

    def definitions(self) -> list[ToolDefinition]:
        listed = [
            (name, tool.description, tool.input_schema)
            for name, tool in self.tools.items()
            if name not in self.unlisted
        ]
        if self.unlisted:
            counts = Counter(self.tools[name].server for name in self.unlisted)
            where = ", ".join(f"{server} ({count})" for server, count in counts.items())
            listed += [
                (FIND, f"Search the tools that are not listed here: {where}.", _FIND_SCHEMA),
                (CALL, f"Call a tool that {FIND} found.", _CALL_SCHEMA),
            ]
        # Strict mode would close free-form objects, such as a row of cells by column.
        return [
            ToolDefinition(
                name=name,
                description=description,
                parameters_json_schema=acceptable(schema, self._gemini),
                strict=False,
            )
            for name, description, schema in listed
        ]

    def get(self, name: str) -> Tool | None:
        """Descriptions mention tools by their own names, which work where only one has it."""
        namesakes = [tool for tool in self.tools.values() if tool.name == name]
        return self.tools.get(name) or (namesakes[0] if len(namesakes) == 1 else None)

    def search(self, query: str, page: int) -> dict[str, Any]:
        """The best matches first. An empty query pages through all that are unlisted."""
        words = set(re.findall(r"[^\W_]+", query.casefold()))

        def score(name: str) -> int:
            tool = self.tools[name]
            title, text = f"{tool.server} {tool.name}".casefold(), tool.description.casefold()
            return sum(3 * (word in title) + (word in text) for word in words)

        names = (
            sorted(filter(score, self.tools), key=score, reverse=True) if words else self.unlisted
        )
        return {
            "matches": len(names),
            "pages": -(-len(names) // _FOUND_A_PAGE),
            "tools": [
                {
                    "name": name,
                    "description": self.tools[name].description,
                    "arguments": self.tools[name].input_schema,
                }
                for name in names[page * _FOUND_A_PAGE : (page + 1) * _FOUND_A_PAGE]
            ],
        }


def legal(name: str) -> str:
    """At most 64 letters, digits, `_` or `-`. For Gemini, the first is a letter or `_`."""
    return re.sub(r"^(?![A-Za-z_])|[^A-Za-z0-9_-]", "_", name)[:_LONGEST_NAME]


def _named(tools: Sequence[Tool]) -> dict[str, Tool]:
    """`SERVER__TOOL`, with a hash at the end where that is illegal or ambiguous."""
    wanted = [t.name if t.server == LOCAL else f"{t.server}__{t.name}" for t in tools]
    uses = Counter([*wanted, FIND, CALL])
    named = {}
    for name, tool in zip(wanted, tools, strict=True):
        if legal(name) != name or uses[name] > 1:
            digest = hashlib.sha256(repr((tool.server, tool.name)).encode()).hexdigest()[:8]
            name = f"{legal(name)[: _LONGEST_NAME - len(digest) - 1]}_{digest}"
        named[name] = tool
    return named


def _by_turns(tools: dict[str, Tool]) -> list[str]:
    """The local tools, then one of each server in turn, so that no server is left out of sight."""
    servers: dict[str, list[str]] = {}
    for name, tool in tools.items():
        servers.setdefault(tool.server, []).append(name)
    local = servers.pop(LOCAL, [])
    return [*local, *filter(None, itertools.chain(*itertools.zip_longest(*servers.values())))]
