"""People and matters. The key and the solution share these records, so they hold no rule."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    login: str
    name: str
    email: str
    role: str
    employed: bool


@dataclass(frozen=True)
class Matter:
    number: str
    client: str
    opponent: str
    lead: str
    team: tuple[str, ...]
    """Without the lead."""
    is_open: bool
    channel: str | None
    """None on the desk of a task that has no chat."""
