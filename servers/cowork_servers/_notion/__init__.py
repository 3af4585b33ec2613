"""The `notion` server: pages of blocks, and databases of pages, in the `notion` schema."""

# Importing a module declares its tools.
from cowork_servers._notion import blocks, databases, pages, people  # noqa: F401
from cowork_servers._notion.store import notion

__all__ = ["notion"]
