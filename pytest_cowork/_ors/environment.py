"""A session in the SDK's terms: prompt blocks, tool specs, and results that carry the reward."""

import json
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from dataclasses import asdict
from typing import Any, ClassVar

import ors
from fastapi import HTTPException
from mcp import types

from pytest_cowork._ors.session import Outcome, Session
from pytest_cowork._ors.splits import Splits
from pytest_cowork._ors.standin import CLAIM_DONE, Briefing

NAME = "cowork"

OPENED = ContextVar[list[Session]]("OPENED")
"""How the request that opens a session hands it over, since the SDK builds the environment."""

_CLAIM_DONE = ors.ToolSpec(
    name=CLAIM_DONE,
    description="End the task with your final reply. Your work is then graded, and no tool works "
    "afterwards.",
    input_schema={
        "type": "object",
        "properties": {"reply": {"type": "string", "description": "Your final reply."}},
        "additionalProperties": False,
    },
)


def environment_of(splits: Splits, partial_reward: bool) -> type[ors.Environment]:
    """The SDK takes a class, and asks the class itself for its splits."""
    return type("Cowork", (_Environment,), {"_splits": splits, "_partial_reward": partial_reward})


class _Environment(ors.Environment):
    _splits: ClassVar[Splits]
    _partial_reward: ClassVar[bool]

    @classmethod
    def name(cls) -> str:
        return NAME

    @classmethod
    def list_splits(cls) -> Sequence[str]:  # type: ignore[override]
        return list(cls._splits.specs)

    @classmethod
    def list_tasks(cls, split: str) -> Sequence[ors.JSONObject]:
        return cls._splits.specs[split]

    @classmethod
    def list_tools(cls) -> ors.ListToolsOutput:  # type: ignore[override]
        return ors.ListToolsOutput(tools=[_CLAIM_DONE])

    async def setup(self) -> None:
        [self._session] = OPENED.get()
        self._rewarded = False
        self._briefing = await self._session.briefing()

    def get_prompt(self) -> ors.Blocks:
        briefing = self._briefed()
        return [
            ors.TextBlock(text=briefing.system_prompt, detail={"role": "system"}),
            ors.TextBlock(text=briefing.prompt, detail={"role": "user"}),
        ]

    def list_task_tools(self) -> ors.ListToolsOutput:
        return ors.ListToolsOutput(
            tools=[
                ors.ToolSpec(name=name, description=t.description, input_schema=t.input_schema)
                for name, t in self._briefed().catalog.tools.items()
            ]
        )

    async def _call_tool(self, name: str, input: Mapping[str, Any]) -> ors.RunToolOutput:
        """The SDK's own knows only tools that are methods, and ours differ from task to task."""
        result = await self._session.call(name, input)
        if isinstance(result, Outcome):
            output = self._last_word(result)
        else:
            blocks = [_block(block) for block in result.content]
            output = ors.ToolOutput(blocks=blocks, metadata={"is_error": result.is_error})
        return _Unbroken(ors.RunToolSuccess(output=output))

    def _briefed(self) -> Briefing:
        if self._briefing is None:
            raise HTTPException(500, _ungraded(self._session.outcome.result()))
        return self._briefing

    def _last_word(self, outcome: Outcome) -> ors.ToolOutput:
        """Only one result carries the reward, because a trainer may add up a session's."""
        text, reward = f"The episode is over ({outcome.stop_reason}).", None
        if outcome.score is None:
            text = _ungraded(outcome)
        elif self._rewarded:
            text += " Its reward came with an earlier result."
        else:
            self._rewarded = True
            reward = outcome.score if self._partial_reward else float(outcome.status == "passed")
        return ors.ToolOutput(
            blocks=[ors.TextBlock(text=text)],
            metadata=asdict(outcome),
            reward=reward,
            finished=True,
        )


class _Unbroken(ors.RunToolOutput):
    def model_dump_json(self, **_: Any) -> str:
        """JSON with no white space, even in strings.

        The SDK sends a result in chunks, and its client strips white space from the start of each.
        """
        return json.dumps(self.model_dump(), separators=(",", ":")).replace(" ", r"\u0020")


def _ungraded(outcome: Outcome) -> str:
    return (
        f"The episode was not graded ({outcome.stop_reason}), so it has no reward. "
        "Leave it out of training. The server's log has the cause."
    )


def _block(block: types.ContentBlock) -> ors.TextBlock | ors.ImageBlock:
    """The standard has only text and images."""
    match block:
        case types.ImageContent():
            return ors.ImageBlock(data=block.data, mimeType=block.mime_type)
        case (
            types.TextContent(text=text)
            | types.EmbeddedResource(resource=types.TextResourceContents(text=text))
        ):
            return ors.TextBlock(text=text)
        case types.ResourceLink():
            return ors.TextBlock(text=str(block.uri))
    return ors.TextBlock(text=f"[Content of the type {block.type} cannot be shown.]")
