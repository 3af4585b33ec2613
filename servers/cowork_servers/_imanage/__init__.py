"""The `imanage` server: workspaces of documents with all their versions, in that schema."""

# Importing a module declares its tools.
from cowork_servers._imanage import containers, documents, people  # noqa: F401
from cowork_servers._imanage.records import imanage

__all__ = ["imanage"]
