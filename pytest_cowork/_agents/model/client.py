"""One episode's requests to the model: deadlines, retries, and the time that they lose."""

import asyncio
import itertools
import random
import threading
import time
from collections.abc import Sequence
from typing import Protocol

from pydantic_ai.direct import model_request_stream
from pydantic_ai.exceptions import ModelAPIError, UnexpectedModelBehavior
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ThinkingPart,
    ToolCallPart,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._agents.model.failures import (
    Outage,
    Overflow,
    Rejection,
    meaning,
    rejects_all,
    require_finished,
)
from pytest_cowork._errors import Fault
from pytest_cowork._settings import Settings

_FIRST_WAIT = 2.0
_LONGEST_WAIT = 60.0


class Bookkeeper(Protocol):
    """Who hears of each retry and each reply."""

    def note(self, topic: str, text: str, **facts: object) -> None: ...

    def charge(self, response: ModelResponse) -> None: ...


class Client:
    def __init__(
        self,
        model: Model,
        endpoint: Endpoint,
        settings: Settings,
        journal: Bookkeeper,
        reached: threading.Event,
    ) -> None:
        """`reached` is set at the worker's first reply, and outlives the episode."""
        self._model, self._endpoint, self._settings = model, endpoint, settings
        self._journal, self._reached = journal, reached
        self._deadline = time.monotonic() + settings.timeout
        self._last_outage: Outage | None = None
        self._silent_since: float | None = None

    async def ask(
        self, messages: Sequence[ModelMessage], tools: list[ToolDefinition]
    ) -> ModelResponse:
        """Raises `Overflow`, `SetupError` or `Fault`, none of which holds a key."""
        attempts = itertools.count(1)
        while True:
            try:
                return await self._attempt(messages, tools)
            except Outage as outage:
                self._last_outage = outage
                await asyncio.sleep(self._wait_after(outage, next(attempts)))
            except Rejection:
                if not self._reached.is_set():
                    await self._greet()
                raise

    def excuse(self) -> Fault | None:
        """Why running out of time just now would be the provider's doing, if it would."""
        if outage := self._last_outage:
            message = f"The episode's time ran out after the provider had lost some. {outage}"
            return Fault(outage.stop_reason, message)
        silence = time.monotonic() - self._silent_since if self._silent_since else 0
        if silence > self._settings.timeout / 2:
            message = "The episode's time ran out, most of it spent on a request with no output."
            return Fault("provider_stall", message)
        return None

    async def _greet(self) -> None:
        """Some providers answer an unknown model with a plain 400, as they do a task's bad tool.

        A request that holds nothing of the task tells the two apart.
        """
        try:
            await self._attempt([ModelRequest.user_text_prompt("Hello.")], [])
        except Rejection as rejection:
            raise rejects_all(rejection, self._endpoint) from None
        except (Outage, Overflow):
            pass

    def _wait_after(self, outage: Outage, attempt: int) -> float:
        if attempt > self._settings.retries:
            tries = "The only attempt" if attempt == 1 else f"The last of {attempt} attempts"
            raise Fault(outage.stop_reason, f"{tries} at a request failed. {outage}")
        wait = outage.wait
        if wait is None:
            # Jitter, so that workers that were refused together do not come back together.
            wait = min(_FIRST_WAIT * 2 ** (attempt - 1), _LONGEST_WAIT) * random.uniform(0.5, 1)
        if time.monotonic() + wait >= self._deadline:
            message = f"A wait of {wait:.0f} s would outlast the episode's time. {outage}"
            raise Fault(outage.stop_reason, message)
        self._journal.note("retry", str(outage), attempt=attempt, wait=round(wait, 3))
        return wait

    async def _attempt(
        self, messages: Sequence[ModelMessage], tools: list[ToolDefinition]
    ) -> ModelResponse:
        limit = self._settings.request_timeout
        failure: Exception | None = None
        try:
            async with asyncio.timeout(limit):
                response = await self._stream(messages, tools)
        except TimeoutError:
            failure = Outage(f"The reply was not complete after {limit:g} s.", stalled=True)
        except ModelAPIError as error:
            failure = meaning(error, self._endpoint, self._reached.is_set())
        except UnexpectedModelBehavior as error:
            failure = Outage(self._endpoint.secrets.out_of_error(error.message))
        self._silent_since = None
        # Raised out here, so that it does not carry the provider's own words as its context.
        if failure:
            raise failure
        self._reached.set()
        self._journal.charge(response)
        require_finished(response, self._endpoint)
        return response

    async def _stream(
        self, messages: Sequence[ModelMessage], tools: list[ToolDefinition]
    ) -> ModelResponse:
        self._silent_since = time.monotonic()
        async with model_request_stream(
            self._model,
            messages,
            model_request_parameters=ModelRequestParameters(function_tools=tools),
            instrument=False,
        ) as stream:
            async for _ in stream:
                self._silent_since = time.monotonic()
            return _rejoined(stream.get())


def _rejoined(response: ModelResponse) -> ModelResponse:
    """A stream may part the halves of an emoji, and text with a half in it cannot be sent back."""

    def whole(text: str) -> str:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    for part in response.parts:
        if isinstance(part, TextPart | ThinkingPart):
            part.content = whole(part.content)
        elif isinstance(part, ToolCallPart) and isinstance(part.args, str):
            part.args = whole(part.args)
    return response
