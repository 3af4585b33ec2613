"""The loop of one episode: ask the model, run its calls, and again until it has finished."""

from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model

from pytest_cowork._agents.model.calls import Caller
from pytest_cowork._agents.model.catalog import CALL, FIND, Catalog
from pytest_cowork._agents.model.client import Client
from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._agents.model.failures import Overflow, finish_of, has_malformed_call
from pytest_cowork._agents.model.history import History
from pytest_cowork._agents.model.journal import Journal
from pytest_cowork._agents.model.providers import takes_images
from pytest_cowork._episode import Ending, Episode

_LEAST_DEFAULT_LIMIT = 1024
"""Tokens that a server is taken to allow a reply when the request sets no limit."""
_TRY_AGAIN = "Your tool call was malformed, so nothing was run. Write it again."


class Conversation:
    def __init__(
        self, episode: Episode, endpoint: Endpoint, model: Model, client: Client, journal: Journal
    ) -> None:
        self._episode, self._client, self._journal = episode, client, journal
        # Gemini's limits on schemas hold behind a gateway too.
        gemini = endpoint.provider == "gemini" or "gemini" in endpoint.model.lower()
        catalog = Catalog(episode.tools, endpoint.max_tools, gemini)
        if catalog.unlisted:
            journal.note(
                "tool_limit",
                f"The task has {len(catalog.tools)} tools and the model takes "
                f"{endpoint.max_tools}, so it reaches some through {FIND} and {CALL}.",
                unlisted=catalog.unlisted,
            )
        self._tools = catalog.definitions()
        self._caller = Caller(episode, catalog, endpoint, journal, takes_images(endpoint, model))
        window = endpoint.profile.context_window or model.context_window
        self._max_tokens = endpoint.profile.max_tokens or 0
        self._history = History(episode, self._tools, journal, window, self._max_tokens)
        episode._session.window = self._history

    async def run(self) -> str | None:
        episode = self._episode
        while not episode._session.claimed_done:
            try:
                response = await self._next()
            except Overflow as overflow:
                detail = f"The context overflowed, and trimming could not cure it. {overflow}"
                episode._end(Ending("context_overflow", detail=detail))
                return None
            text = self._journal.say(response)
            if not (response.tool_calls or has_malformed_call(response)):
                return text
            await self._act(response)
        return await self._last_word() or text

    async def _next(self) -> ModelResponse:
        self._episode._step()
        self._history.make_room()
        while True:
            try:
                response = await self._client.ask(self._history.messages(), self._tools)
                self._check_ending(response)
                return response
            except Overflow as overflow:
                if not self._history.recover(overflow.window):
                    raise

    def _check_ending(self, response: ModelResponse) -> None:
        if response.finish_reason == "length":
            if self._filled_the_context(response):
                raise Overflow("The context filled up during the reply.")
            self._journal.note("reply_cut", "The reply reached its limit of tokens.")
        elif response.finish_reason == "content_filter":
            self._journal.note("refusal", f"The reply was withheld: {finish_of(response)}.")

    def _filled_the_context(self, response: ModelResponse) -> bool:
        """llama.cpp and vLLM end with "length" at the context's end, as at the reply's limit."""
        usage, window = response.usage, self._history.window
        if finish_of(response) == "model_context_window_exceeded":
            return True
        if window:
            return usage.total_tokens >= window - 1
        return 0 < usage.output_tokens < (self._max_tokens or _LEAST_DEFAULT_LIMIT) / 2

    async def _act(self, response: ModelResponse) -> None:
        """One call after another, so that the same calls always have the same effect."""
        turn = self._history.add(response)
        calls = turn.response.tool_calls
        for call in calls:
            cut_off = response.finish_reason == "length" and call is calls[-1]
            turn.results.append(await self._caller.answer(call, cut_off))
        if has_malformed_call(response):
            self._journal.note("malformed_call", f"The provider reported {finish_of(response)}.")
            turn.remark = _TRY_AGAIN

    async def _last_word(self) -> str | None:
        """The work is over, so no budget that runs out here changes how the episode ended."""
        if self._episode._steps >= self._episode._settings.max_steps:
            return None
        try:
            return self._journal.say(await self._next())
        except Overflow:
            return None
