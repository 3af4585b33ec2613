"""The agent that a run calls for each episode. What breaks here never counts as its crash."""

import threading

from pytest_cowork._agents.model.client import Client
from pytest_cowork._agents.model.conversation import Conversation
from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._agents.model.journal import Journal
from pytest_cowork._agents.model.providers import build_model, http_client, require_usable
from pytest_cowork._episode import Episode
from pytest_cowork._errors import Fault, SetupError, trace
from pytest_cowork._settings import Settings


class ModelAgent:
    _local_tools = ("handle_overlong_tool_outputs",)
    _untrusted = True

    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self._endpoint, self._settings = endpoint, settings
        self._description = endpoint.description()
        self._reached = threading.Event()
        require_usable(endpoint, settings.request_timeout)

    def __repr__(self) -> str:
        return f"<ModelAgent {self._endpoint.provider}:{self._endpoint.model}>"

    async def __call__(self, episode: Episode) -> str | None:
        try:
            return await self._play(episode)
        except (Fault, SetupError):
            raise
        except Exception as error:  # noqa: BLE001 - the loop is ours, so the model is not to blame.
            report = self._endpoint.secrets.out_of_error(trace(error))
        raise Fault("model_client", f"The code that talks to the model failed.\n{report}")

    async def _play(self, episode: Episode) -> str | None:
        endpoint, settings = self._endpoint, self._settings
        journal = Journal(episode, endpoint)
        async with http_client(endpoint, settings.request_timeout) as http:
            model = build_model(endpoint, http)
            client = Client(model, endpoint, settings, journal, self._reached)
            try:
                return await Conversation(episode, endpoint, model, client, journal).run()
            finally:
                episode._excuse = client.excuse()
