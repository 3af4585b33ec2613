"""Errors whose type says whose fault they are."""

import sys
import traceback
from types import TracebackType

_OURS = ("pytest_cowork.", "asyncio.", "concurrent.")
_PYTESTS = ("_pytest.", "pluggy.")


class InfrastructureError(Exception):
    """Something other than the agent broke, so the episode says nothing about the agent.

    Raise it from your own agent for an outage. The episode is an `error`, with no score.
    """


class Fault(InfrastructureError):
    """An outage that the harness itself noticed. `stop_reason` goes into the results."""

    def __init__(self, stop_reason: str, message: str) -> None:
        super().__init__(message)
        self.stop_reason = stop_reason


class TaskError(Exception):
    """A task is written wrongly. The message tells its author what to change."""


class SetupError(Exception):
    """No episode can run until the user changes something, so the run stops with this message."""


class Missing(Exception):
    """An optional program is not installed. The episode is skipped with this message."""

    stop_reason = "missing"


def stops_the_run(error: BaseException | None) -> bool:
    # Any failing test comes through here, and must not be made to import the database layer.
    database = sys.modules.get("cowork_db")
    return isinstance(error, (SetupError, database.DatabaseUnavailable) if database else SetupError)


def trace(error: BaseException) -> str:
    """An error for a report: our own by their message, any other from the user's first frame on.

    No argument or local variable is shown, since one may hold a key.
    """
    if isinstance(error, Fault | TaskError):
        return str(error)
    whole = error.__traceback__
    frames = _past(whole, _OURS + _PYTESTS) or _past(whole, _PYTESTS) or whole
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def _past(frames: TracebackType | None, packages: tuple[str, ...]) -> TracebackType | None:
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(packages):
        frames = frames.tb_next
    return frames
