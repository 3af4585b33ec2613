"""From `--agent=SPEC` to a function of an episode."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from pytest_cowork._agents.builtin import naive, noop, oracle
from pytest_cowork._agents.profiles import checked, environment
from pytest_cowork._agents.python import import_agent
from pytest_cowork._agents.replay import ReplayAgent
from pytest_cowork._episode import Episode
from pytest_cowork._errors import SetupError
from pytest_cowork._settings import SETTINGS, tables

Agent = Callable[[Episode], Any]

_BUILT_IN: dict[str, Agent] = {"oracle": oracle, "noop": noop, "naive": naive}


def resolve_colleague(config: pytest.Config) -> Agent | None:
    """None stands for the task's own scripts, which are the colleagues' reference solutions."""
    spec = config.stash[SETTINGS].colleague_agent
    if spec == "naive":
        raise SetupError("A colleague has no naive script. Give --cowork-colleague-agent another.")
    return None if spec in (None, "oracle") else resolve(config, spec)


def resolve(config: pytest.Config, given: str | None = None) -> Agent:
    settings = config.stash[SETTINGS]
    spec = given or settings.agent or ""
    if spec in _BUILT_IN:
        return _BUILT_IN[spec]
    if spec.startswith("py:"):
        return import_agent(spec, settings.root)
    start = config.invocation_params.dir
    if spec.startswith("replay:"):
        return ReplayAgent(start / Path(spec.removeprefix("replay:")).expanduser())
    profile = tables(settings.root, "agents").get(spec)
    if spec.startswith("cmd:") or "command" in (profile or ()):
        from pytest_cowork._agents.command import CommandAgent, CommandProfile

        table = profile or {"command": spec.removeprefix("cmd:")}
        command = checked(CommandProfile, table, f"agents.{spec}")
        return CommandAgent(command, settings.root, settings.root if profile else start)
    if spec and profile is None:
        agent: Agent | None = config.hook.pytest_cowork_agent(name=spec, config=config)
        if agent:
            return agent
    if not spec and "MODEL_NAME" not in environment(settings.root):
        raise SetupError(
            "Tasks need an agent. Add --agent=oracle to run the reference solutions, "
            "--agent=py:MODULE:FUNCTION for your own code, or --agent=MODEL with MODEL_API_URL "
            "and MODEL_API_KEY set."
        )
    from pytest_cowork._agents.model import model_agent

    return model_agent(spec, profile, settings)
