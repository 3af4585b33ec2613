"""The agents that test a task rather than a model."""

from pytest_cowork._episode import Episode
from pytest_cowork._errors import Fault, Missing, TaskError, trace


async def oracle(episode: Episode) -> object:
    """Run the task's reference solution. If that breaks, the fault is the task's."""
    return await _play(episode, "main", "solve")


async def naive(episode: Episode) -> object:
    """Run the task's most tempting wrong approach, if it names one."""
    if not episode._plan.task.has_naive:
        raise Missing("The task has no solution/naive.py.")
    return await _play(episode, "naive", "naive")


async def noop(episode: Episode) -> str:
    """Do nothing, and say that it is done."""
    return "Done"


async def _play(episode: Episode, file: str, name: str) -> object:
    try:
        function = episode._plan.task.function("solution", name, file)
        if function is None:
            raise TaskError(
                f"solution/{file}.py is missing. Define async def {name}(episode) there."
            )
        return await function(episode)
    except Exception as error:
        raise Fault("task_error", trace(error)) from error
