"""The `slack` server: the firm's chat, in the `slack` schema."""

# Importing a module declares its tools.
from cowork_servers._slack import canvases, finding, reading, searching, writing  # noqa: F401
from cowork_servers._slack.product import slack

__all__ = ["slack"]
