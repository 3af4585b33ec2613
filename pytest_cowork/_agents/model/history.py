"""The conversation that is sent with each request, kept within the model's context window."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    UserPromptPart,
)
from pydantic_ai.tools import ToolDefinition

from cowork_servers._kit import to_json
from pytest_cowork._agents.model.catalog import legal
from pytest_cowork._agents.model.journal import Journal
from pytest_cowork._agents.model.results import Result
from pytest_cowork._episode import Episode

_BYTES_A_TOKEN = 3
_IMAGE_TOKENS = 1600
_FULL = 0.8
# Trimming spoils the provider's cache of the prompt, so it is done seldom and thoroughly.
_TRIM_TO = 0.6
_TURNS_KEPT = 4
_SHORTEST_CUT = 200


@dataclass
class Turn:
    response: ModelResponse
    results: list[Result] = field(default_factory=list)
    remark: str | None = None
    """What the harness says to the model after the results."""

    def messages(self) -> list[ModelMessage]:
        remarks = [UserPromptPart(self.remark)] if self.remark else []
        answer = ModelRequest([*(result.part() for result in self.results), *remarks])
        return [self.response, answer]

    def size(self) -> int:
        said = [self.response.text or "", self.response.thinking or "", self.remark or ""]
        calls = [f"{call.tool_name}{call.args}" for call in self.response.tool_calls]
        images = sum(len(result.images) for result in self.results)
        return _tokens(*said, *calls, *(r.shown for r in self.results)) + images * _IMAGE_TOKENS


class History:
    """Also the `Window` that the manage_context tool sees."""

    def __init__(
        self,
        episode: Episode,
        tools: list[ToolDefinition],
        journal: Journal,
        window: int | None,
        reply_tokens: int,
    ) -> None:
        self._episode, self._journal = episode, journal
        self.window, self._reply_tokens = window, reply_tokens
        schemas = [to_json([t.name, t.description, t.parameters_json_schema]) for t in tools]
        self._fixed = _tokens(episode.system_prompt, episode.prompt, *schemas)
        self._correction = 0
        """How far the estimate fell short of the provider's latest count."""
        self._turns: list[Turn] = []
        self._dropped = 0
        self._call_ids: set[str] = set()

    def messages(self) -> list[ModelMessage]:
        prompt = self._episode.prompt
        if self._dropped:
            prompt += f"\n\n[Your first {self._dropped} turns were removed to save context.]"
        first = ModelRequest([UserPromptPart(prompt)], instructions=self._episode.system_prompt)
        return [first, *(message for turn in self._turns for message in turn.messages())]

    def add(self, response: ModelResponse) -> Turn:
        if counted := response.usage.input_tokens:
            self._correction += counted - self._size()
        parts = [
            self._sendable(part) if isinstance(part, ToolCallPart) else part
            for part in response.parts
        ]
        # Providers refuse a turn of the model's with nothing in it.
        self._turns.append(Turn(replace(response, parts=parts or [TextPart("[No reply.]")])))
        return self._turns[-1]

    def status(self) -> Mapping[str, object]:
        tokens = self._size()
        share = round(100 * tokens / self.window) if self.window else None
        return {"tokens": tokens, "context_window": self.window, "percent_full": share}

    def trim(self) -> int:
        """Called by a tool, so the latest turn is under way and the one before has been read."""
        before = self._size()
        removed = self._remove_results(0)
        if removed:
            self._note("The model asked for it.", before, results_removed=removed)
        return removed

    def make_room(self) -> None:
        if self.window:
            room = min(_FULL * self.window, max(self.window - self._reply_tokens, self.window / 2))
            if self._size() > room:
                self._shrink(room * _TRIM_TO, room, "The context was nearly full.")

    def recover(self, window: int | None) -> bool:
        """After the provider refused the history as too long. False if it cannot be shortened."""
        self.window = window or self.window
        target = (self._fixed + self._correction + self._size()) / 2
        if self.window:
            target = min(target, self.window * _FULL)
        return self._shrink(target * _TRIM_TO, target, "The context overflowed.")

    def _shrink(self, wished: float, needed: float, why: str) -> bool:
        """Old results go first. Only if that is not enough does the model lose anything else."""
        before = self._size()
        done = {
            "results_removed": self._remove_results(wished),
            "results_cut": self._cut_latest(needed, _SHORTEST_CUT * 10),
            "turns_removed": self._drop_turns(needed),
        }
        done["results_cut"] = max(done["results_cut"], self._cut_latest(needed, _SHORTEST_CUT))
        if any(done.values()):
            self._note(why, before, **done)
        return any(done.values())

    def _remove_results(self, target: float) -> int:
        excess, removed = self._size() - target, 0
        for turn in self._turns[:-1]:
            if excess > 0:
                before = turn.size()
                removed += sum(result.remove(self._episode._session) for result in turn.results)
                excess -= before - turn.size()
        return removed

    def _cut_latest(self, target: float, shortest: int) -> int:
        """The longest lose the most."""
        results = [r for turn in self._turns[-1:] for r in turn.results if not r.is_page]
        length = max((len(result.shown) for result in results), default=0)
        cut: set[int] = set()
        while length > shortest and self._size() > target:
            length = max(shortest, length * 3 // 4)
            cut |= {n for n, r in enumerate(results) if r.cut(length, self._episode._session)}
        return len(cut)

    def _drop_turns(self, target: float) -> int:
        excess, before = self._size() - target, self._dropped
        while excess > 0 and len(self._turns) > _TURNS_KEPT:
            excess -= self._turns.pop(0).size()
            self._dropped += 1
        return self._dropped - before

    def _note(self, why: str, before: int, **counts: int) -> None:
        text = f"{why} The history went from about {before:,} to {self._size():,} tokens."
        self._journal.note("trim", text, **counts)

    def _size(self) -> int:
        return max(0, self._fixed + self._correction + sum(turn.size() for turn in self._turns))

    def _sendable(self, call: ToolCallPart) -> ToolCallPart:
        """A repeated id, or an illegal name that a model made up, is refused when sent back."""
        fresh = (f"call_{number}" for number in itertools.count(len(self._call_ids)))
        choices = itertools.chain([call.tool_call_id], fresh)
        call_id = next(each for each in choices if each not in self._call_ids)
        self._call_ids.add(call_id)
        return replace(call, tool_call_id=call_id, tool_name=legal(call.tool_name))


def _tokens(*texts: str) -> int:
    """On the high side. Many models take a token for each digit, and tables are full of them."""
    data = "".join(texts).encode(errors="replace")
    others = len(data.translate(None, b"0123456789"))
    return len(data) - others + others // _BYTES_A_TOKEN
