"""The `imanage` server: workspaces of documents with all their versions, in that schema."""

from cowork_servers._imanage import containers, documents, people
from cowork_servers._imanage.records import imanage

__all__ = ["containers", "documents", "imanage", "people"]
