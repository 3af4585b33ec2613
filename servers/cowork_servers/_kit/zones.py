"""The time zones that tools accept."""

from functools import cache
from importlib import resources


@cache
def zone_names() -> tuple[str, ...]:
    """From the tzdata package, because the host's list may include its own `localtime`."""
    return tuple(resources.files("tzdata").joinpath("zones").read_text("ascii").split())
