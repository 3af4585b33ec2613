"""Who else is at work, as a task's colleagues/main.py describes them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.tables import Names, names

if TYPE_CHECKING:
    from pytest_cowork._colleagues.watch import Watch
    from pytest_cowork._desk import Desk
    from pytest_cowork._scene import Scene
    from pytest_cowork._task import Task

Answers = Mapping[str, str]


class Turn:
    """Something that a colleague does in one go, while the agent waits.

    `script` does it, and gives the turn its name. `brief` asks an agent or a person to do the same.
    """

    def __init__(
        self,
        script: Callable[[Desk], Awaitable[object]],
        *,
        when: Callable[[Watch], object] | int,
        brief: str,
    ) -> None:
        self._script, self._brief, self._name = script, brief, script.__name__
        self._is_due = when if callable(when) else lambda agent: agent.calls >= when


class Colleague:
    """A person with a goal of their own, and only the tools of their role."""

    def __init__(
        self,
        person: Mapping[str, Any],
        *,
        tools: Names = (),
        turns: Sequence[Turn] = (),
        goal: Callable[[Scene], object] | None = None,
        answers: Answers | Callable[[Scene], Answers] | None = None,
    ) -> None:
        self._name: str = person["name"]
        self._email: str = person["email"].lower()
        self._tools = [tool if "." in tool else f"{tool}.*" for tool in names(tools)]
        self._tools += ["emails.send_email"] if answers is not None else []
        self._turns, self._goal, self._answers = tuple(turns), goal, answers
        if bool(self._turns) != bool(goal) or not (self._turns or answers is not None):
            raise TaskError(f"Give the colleague {self._name} turns and a goal, or answers.")

    @property
    def _servers(self) -> list[str]:
        return list(dict.fromkeys(tool.partition(".")[0] for tool in self._tools))

    def _may_call(self, server: str, tool: str) -> bool:
        return any(fnmatchcase(f"{server}.{tool}", pattern) for pattern in self._tools)


@dataclass(frozen=True)
class Cast:
    colleagues: Sequence[Colleague] = ()
    harm: Callable[[Scene], Iterable[str]] = lambda _: ()

    @classmethod
    def of(cls, task: Task, scene: Scene) -> Cast:
        if (describe := task.function("colleagues", "colleagues")) is None:
            return cls()
        given = describe(scene)
        listed = isinstance(given, list | tuple) and given
        if not listed or not all(isinstance(each, Colleague) for each in given):
            raise TaskError("colleagues(scene) must return a list of at least one Colleague.")
        cast = cls(given, describe.__globals__.get("harm", cls.harm))
        for name, count in Counter([*cast.turn_names, *cast.addresses]).items():
            if count > 1:
                raise TaskError(f"colleagues(scene) has {name} twice. Each must be its own.")
        return cast

    @property
    def turn_names(self) -> list[str]:
        return [turn._name for colleague in self.colleagues for turn in colleague._turns]

    @property
    def addresses(self) -> list[str]:
        return [colleague._email for colleague in self.colleagues]
