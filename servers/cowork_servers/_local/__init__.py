"""The `local` server: the tools that belong to the agent rather than to any product."""

# Importing a module declares its tools.
from cowork_servers._local import control, memory, python  # noqa: F401
from cowork_servers._local.session import PAGE_CHARACTERS, Session, Window, local

__all__ = ["PAGE_CHARACTERS", "Session", "Window", "local"]
