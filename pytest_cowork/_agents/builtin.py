"""The agents that test a task rather than a model."""

from pytest_cowork._episode import Episode
from pytest_cowork._errors import Fault, TaskError, trace


async def oracle(episode: Episode) -> object:
    """Run the task's reference solution. If that breaks, the fault is the task's."""
    try:
        solve = episode._plan.task.function("solution", "solve")
        if solve is None:
            raise TaskError("solution/main.py is missing. Define async def solve(episode) there.")
        return await solve(episode)
    except Exception as error:
        raise Fault("task_error", trace(error)) from error


async def noop(episode: Episode) -> str:
    """Do nothing, and say that it is done."""
    return "Done"
