"""The `local` server: the tools that belong to the agent rather than to any product."""

from cowork_servers._local import control, memory, python
from cowork_servers._local.session import PAGE_CHARACTERS, Session, Window, local

__all__ = ["PAGE_CHARACTERS", "Session", "Window", "control", "local", "memory", "python"]
