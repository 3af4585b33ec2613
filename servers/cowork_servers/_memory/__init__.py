"""The `memory` server: a knowledge graph, kept in a file of the workspace."""

from cowork_servers._memory.graph import MEMORY_FILE
from cowork_servers._memory.tools import memory

__all__ = ["MEMORY_FILE", "memory"]
