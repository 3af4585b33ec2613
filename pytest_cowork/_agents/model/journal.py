"""What the model's side of an episode adds to the trajectory and the totals."""

from pydantic_ai.messages import ModelResponse

from pytest_cowork._agents.model.cost import cost_of
from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._episode import Episode


class Journal:
    def __init__(self, episode: Episode, endpoint: Endpoint) -> None:
        self._episode, self._endpoint, self._secrets = episode, endpoint, endpoint.secrets

    def note(self, topic: str, text: str, **facts: object) -> None:
        """Something that the harness did or noticed, which a reader of the result should know."""
        fields = self._secrets.out_of({"topic": topic, "text": text, **facts})
        self._episode._observe(self._episode._add("note", **fields))

    def charge(self, response: ModelResponse) -> None:
        self._episode.record(
            input_tokens=response.usage.input_tokens,
            output_tokens=response.usage.output_tokens,
            cached_tokens=response.usage.cache_read_tokens,
            cost=cost_of(response, self._endpoint),
        )

    def say(self, response: ModelResponse) -> str | None:
        """Record the model's reasoning and text, and return the text."""
        if response.thinking:
            self._episode.record(self._secrets.out_of(response.thinking), role="reasoning")
        refusal = (response.provider_details or {}).get("refusal")
        text: str | None = self._secrets.out_of(response.text or refusal or None)
        self._episode.record(text)
        return text
