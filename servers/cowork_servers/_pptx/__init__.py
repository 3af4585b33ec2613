"""The `pptx` server: slide decks, opened from the workspace and saved to it."""

from cowork_servers._pptx.tools import (  # noqa: F401 - importing a module declares its tools.
    design,
    files,
    fonts,
    graphics,
    images,
    links,
    pptx,
    slides,
    templating,
    transitions,
    writing,
)

__all__ = ["pptx"]
