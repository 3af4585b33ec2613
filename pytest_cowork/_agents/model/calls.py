"""From a call as the model wrote it to a result. A malformed call runs nothing."""

import math
from typing import Any

import pydantic_core
from pydantic_ai.messages import ToolCallPart

from cowork_servers import LOCAL
from cowork_servers._kit import not_found, to_json
from pytest_cowork._agents.model.catalog import CALL, FIND, Catalog
from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._agents.model.journal import Journal
from pytest_cowork._agents.model.results import Result, read_result
from pytest_cowork._episode import Episode

_PAGED = ("view_overlong_output", "history")
_DEEPEST = 50
_LONGEST_QUOTE = 2000


class _Malformed(Exception):
    """The message is for the model."""


class Caller:
    def __init__(
        self,
        episode: Episode,
        catalog: Catalog,
        endpoint: Endpoint,
        journal: Journal,
        takes_images: bool,
    ) -> None:
        self._episode, self._catalog, self._journal = episode, catalog, journal
        self._secrets, self._takes_images = endpoint.secrets, takes_images
        self._longest = endpoint.profile.max_result_characters

    async def answer(self, call: ToolCallPart, cut_off: bool) -> Result:
        """`cut_off` is whether the reply reached its limit of tokens in this call."""
        written = call.args if isinstance(call.args, str) else to_json(call.args or {})
        try:
            if cut_off and not call.args:
                raise _Malformed("The reply reached its limit of tokens before the arguments.")
            result = await self._run(call)
        except _Malformed as error:
            quote = self._secrets.out_of(written)[:_LONGEST_QUOTE]
            self._journal.note("malformed_call", str(error), tool=call.tool_name, arguments=quote)
            result = Result(call, f"{error} Nothing was run.", is_error=True)
        if not result.is_page:
            result.cut(self._longest, self._episode._session)
        return result

    async def _run(self, call: ToolCallPart) -> Result:
        name, arguments = call.tool_name, _arguments_of(call)
        if self._catalog.unlisted and name == FIND:
            return Result(
                call, self._find(arguments.get("query") or "", arguments.get("page") or 0)
            )
        if self._catalog.unlisted and name == CALL:
            name, arguments = str(arguments.get("name")), _parse(arguments.get("arguments"))
        if (tool := self._catalog.get(name)) is None:
            raise _Malformed(not_found("tool", self._secrets.out_of(name), self._catalog.tools))
        answer = await self._episode._call(tool.server, tool.name, self._secrets.out_of(arguments))
        result = read_result(call, answer, self._takes_images)
        result.is_page = tool.server == LOCAL and tool.name in _PAGED
        return result

    def _find(self, query: object, page: object) -> str:
        if not (isinstance(query, str) and isinstance(page, int) and page >= 0):
            raise _Malformed("`query` must be text, and `page` a whole number from 0.")
        found = self._catalog.search(query, page)
        names = [tool["name"] for tool in found["tools"]]
        self._journal.note("tool_search", f"The model searched for {query!r}.", found=names)
        return to_json(found)


def _arguments_of(call: ToolCallPart) -> dict[str, Any]:
    """A provider refuses a history with malformed arguments, so those are sent back as a quote."""
    try:
        call.args = _parse(call.args)
    except _Malformed:
        call.args = {"malformed": ascii(call.args)[:_LONGEST_QUOTE]}
        raise
    return call.args


def _parse(written: object) -> dict[str, Any]:
    if isinstance(written, str):
        try:
            written = pydantic_core.from_json(written.strip().encode() or b"{}")
        except ValueError as error:
            raise _Malformed(f"The arguments are not valid JSON: {error}.") from None
    if written is None:
        return {}
    if not isinstance(written, dict):
        raise _Malformed('The arguments must be a JSON object, such as {"name": "value"}.')
    _require_plain(written, _DEEPEST)
    return written


def _require_plain(value: object, levels: int) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise _Malformed("The arguments hold a number that is not finite.")
    if isinstance(value, dict | list):
        if not levels:
            raise _Malformed(f"The arguments are nested more than {_DEEPEST} deep.")
        for each in value.values() if isinstance(value, dict) else value:
            _require_plain(each, levels - 1)
