"""A language model as the agent. The requests are pydantic-ai's; the loop and records are ours."""

from typing import TYPE_CHECKING, Any

from pytest_cowork._agents.model.endpoint import find_endpoint
from pytest_cowork._settings import Settings

if TYPE_CHECKING:
    from pytest_cowork._agents import Agent


def model_agent(spec: str, profile: dict[str, Any] | None, settings: Settings) -> "Agent":
    """`profile` is the table `[tool.cowork.agents.SPEC]`, if the project has one."""
    endpoint = find_endpoint(spec, profile, settings.root)
    # Seconds of imports, which a mistake in the configuration should not wait for.
    from pytest_cowork._agents.model.agent import ModelAgent

    return ModelAgent(endpoint, settings)
