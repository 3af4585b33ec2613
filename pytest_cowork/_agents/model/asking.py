"""Single questions to a model, outside any episode, with the agent's retries and errors."""

import asyncio
import sys
import threading

from pydantic_ai.messages import ModelRequest, ModelResponse, SystemPromptPart, UserPromptPart

from pytest_cowork._agents.model.client import Client
from pytest_cowork._agents.model.cost import cost_of
from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._agents.model.failures import Overflow
from pytest_cowork._agents.model.providers import build_model, http_client, require_usable
from pytest_cowork._errors import Fault, SetupError, trace
from pytest_cowork._settings import Settings


class Asker:
    """Any number of threads may ask at once. No answer or error holds a key."""

    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self._endpoint, self._settings = endpoint, settings
        self._reached = threading.Event()
        self._charges: list[tuple[int, float | None]] = []
        require_usable(endpoint, settings.request_timeout)

    def __call__(self, instructions: str, prompt: str) -> str:
        secrets = self._endpoint.secrets
        try:
            text: str = secrets.out_of(asyncio.run(self._ask(instructions, prompt)))
        except (Fault, Overflow, SetupError) as error:
            problem = str(error)
        except Exception as error:  # noqa: BLE001 - an SDK's own error may quote the key.
            problem = secrets.out_of_error(trace(error))
        else:
            return text
        raise SetupError(f"The model gave no answer. {problem}")

    def spent(self) -> str:
        tokens, costs = [each for each, _ in self._charges], [each for _, each in self._charges]
        priced = f", ${sum(filter(None, costs)):.2f}" if costs and None not in costs else ""
        return f"Asked the model {len(tokens)} times: {sum(tokens)} tokens{priced}."

    def note(self, topic: str, text: str, **facts: object) -> None:
        print(f"{topic}: {self._endpoint.secrets.out_of_error(text)}", file=sys.stderr)

    def charge(self, response: ModelResponse) -> None:
        self._charges.append((response.usage.total_tokens, cost_of(response, self._endpoint)))

    async def _ask(self, instructions: str, prompt: str) -> str:
        endpoint, settings = self._endpoint, self._settings
        request = ModelRequest([SystemPromptPart(instructions), UserPromptPart(prompt)])
        async with http_client(endpoint, settings.request_timeout) as http:
            client = Client(build_model(endpoint, http), endpoint, settings, self, self._reached)
            return (await client.ask([request], [])).text or ""
