"""Turning what went wrong around the agent into a fault that names its cause."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from cowork_servers._sandbox import SandboxBroken
from pytest_cowork._errors import Fault, Missing, SetupError, TaskError, trace


@contextmanager
def blaming(stop_reason: str) -> Iterator[None]:
    """Whatever goes wrong inside is no fault of the agent's. Some errors name their own cause."""
    try:
        yield
    except (Fault, Missing, SetupError):
        raise
    except Exception as error:
        causes = {
            psycopg.OperationalError: "database",
            SandboxBroken: "sandbox",
            TaskError: "task_error",
        }
        cause = next(
            (name for kind, name in causes.items() if isinstance(error, kind)), stop_reason
        )
        raise Fault(cause, trace(error)) from error
