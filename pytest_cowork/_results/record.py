"""All that is known of a finished episode, in a form that travels from a worker as JSON."""

from __future__ import annotations

import json
import operator
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from pytest_cowork._task import Plan, Task

Status = Literal["passed", "failed", "error", "skipped"]
_MOST = 10**15


@dataclass(frozen=True)
class Usage:
    """`input` includes `cached`. `cost` is in US dollars, and None when nobody reported one."""

    input: int = 0
    output: int = 0
    cached: int = 0
    cost: float | None = None

    @classmethod
    def of(cls, line: Mapping[str, Any]) -> Usage:
        """What a line of results.jsonl has spent."""
        read, written, cached = (line.get(f"{x}_tokens", 0) for x in ("input", "output", "cached"))
        return cls(read, written, cached, line.get("cost"))

    def __add__(self, other: Usage) -> Usage:
        cost = self.cost if other.cost is None else (self.cost or 0.0) + other.cost
        return Usage(
            self.input + other.input, self.output + other.output, self.cached + other.cached, cost
        )

    def plus(self, input: int, output: int, cached: int, cost: float | None) -> Usage:
        """With what an agent reports, which may be anything."""
        read, written, cached = map(operator.index, (input, output, cached))
        if not all(0 <= amount <= _MOST for amount in (read, written, cached, float(cost or 0))):
            raise ValueError("Tokens and cost must be finite, not negative, and at most 10^15.")
        return self + Usage(read, written, cached, None if cost is None else float(cost))


@dataclass
class Record:
    task: str
    lang: str
    variant: int
    trial: int
    status: Status = "error"
    score: float | None = None
    stop_reason: str = ""
    message: str = ""
    steps: int = 0
    usage: Usage = field(default_factory=Usage)
    seconds: float = 0.0
    servers: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    task_digest: str | None = None
    world: dict[str, str] = field(default_factory=dict)
    agent: str | None = None
    agent_settings: dict[str, Any] | None = None
    sandbox: str | None = None
    attempts: int = 1
    scene_digest: str | None = None
    ending: str | None = None
    """Why the agent stopped, which `stop_reason` does not say if grading then broke."""
    launch_time: str | None = None
    """What an upstream task's scripts were told that the time is."""
    notice: str | None = None
    """What the run's summary says, once for all the episodes that have it."""
    shared: dict[str, Any] | None = None
    """How it went with the task's colleagues."""
    world_name: str | None = None
    """None for the ordinary world."""
    max_steps: int | None = None
    """The limit that it was played under, if its task has one of its own."""
    folder: str | None = None
    """The episode's files, as a zip archive in base64."""

    @classmethod
    def of(cls, plan: Plan) -> Record:
        return cls(plan.task.name, plan.lang, plan.variant, plan.trial)

    @property
    def directory(self) -> str:
        return f"episodes/{self.task}/{self.lang}-v{self.variant}-t{self.trial}"

    def describe(self, task: Task, agent: object = None) -> None:
        self.servers, self.tags, self.task_digest = [*task.servers], [*task.tags], task.digest()
        self.world_name = task.world_name
        if agent is not None:
            named: Any = agent if hasattr(agent, "__qualname__") else type(agent)
            self.agent = f"{named.__module__}:{named.__qualname__}"
            self.agent_settings = getattr(agent, "_description", None)

    def line(self) -> dict[str, Any]:
        """The episode's line of results.jsonl."""
        usage = self.usage
        shared = {"shared": with_joint_success(self.shared, self.status)} if self.shared else {}
        unusual = {"world_name": self.world_name, "max_steps": self.max_steps}
        return {
            "task": self.task,
            "lang": self.lang,
            "variant": self.variant,
            "trial": self.trial,
            "status": self.status,
            "score": self.score,
            "stop_reason": self.stop_reason,
            "steps": self.steps,
            "tokens": usage.input + usage.output,
            "input_tokens": usage.input,
            "output_tokens": usage.output,
            "cached_tokens": usage.cached,
            "cost": None if usage.cost is None else round(usage.cost, 8),
            "seconds": round(self.seconds, 3),
            "dir": self.directory,
            "attempts": self.attempts,
            "servers": self.servers,
            "tags": self.tags,
            "task_digest": self.task_digest,
            **{name: value for name, value in unusual.items() if value},
            **shared,
        }

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> Record:
        fields = json.loads(text)
        return cls(**fields | {"usage": Usage(**fields["usage"])})


def with_joint_success(shared: dict[str, Any], status: str) -> dict[str, Any]:
    return shared | {"joint": status == "passed" and False not in shared["goals"].values()}
