"""The graph, and the file that holds it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from cowork_servers._kit import ToolError, Workspace, not_found

MEMORY_FILE = "memory/memory.json"


class _Stored(BaseModel):
    """Whatever else the file says is kept."""

    model_config = ConfigDict(extra="allow", serialize_by_alias=True, defer_build=True)


class Entity(_Stored):
    name: str
    entityType: str = Field("", validation_alias=AliasChoices("entityType", "type"))
    observations: list[str] = []


class Relation(_Stored):
    source: str = Field(alias="from")
    to: str
    relationType: str = Field("", validation_alias=AliasChoices("relationType", "type"))

    @property
    def triple(self) -> tuple[str, str, str]:
        return self.source, self.to, self.relationType


class Graph(_Stored):
    entities: list[Entity] = []
    relations: list[Relation] = []

    def named(self, names: list[str]) -> list[Entity]:
        """The entity of each name, all of which must exist."""
        known = {entity.name: entity for entity in self.entities}
        for name in names:
            if name not in known:
                raise not_found("entity", name, known)
        return [known[name] for name in names]

    def around(self, entities: list[Entity]) -> "Graph":
        """These entities, with every relation that begins or ends at one of them."""
        names = {entity.name for entity in entities}
        return Graph(
            entities=entities, relations=[r for r in self.relations if names & {r.source, r.to}]
        )


def load(workspace: Workspace) -> Graph:
    text = workspace.read_text(MEMORY_FILE) if workspace.exists(MEMORY_FILE) else ""
    try:
        return Graph.model_validate(_document(text))
    except (ValueError, RecursionError) as error:
        raise ToolError(
            f"{MEMORY_FILE} is not a graph of entities and relations. Mend or empty the file. "
            f"{str(error)[:300]}"
        ) from None


@contextmanager
def editing(workspace: Workspace) -> Iterator[Graph]:
    """The graph, which is saved unless the edit fails."""
    yield (graph := load(workspace))
    workspace.write(MEMORY_FILE, f"{graph.model_dump_json(indent=2)}\n".encode())


def _document(text: str) -> Any:
    """The file is one JSON object or, as the reference server has it, one on each line."""
    try:
        items = [json.loads(text)]
    except json.JSONDecodeError:
        items = [json.loads(line) for line in text.split("\n") if line.strip()]
    document: dict[str, Any] = {}
    lines: dict[str, list[Any]] = {"entities": [], "relations": []}
    for item in items:
        match item:
            case {"type": "entity", **entity}:
                lines["entities"].append(entity)
            case {"type": "relation", **relation}:
                lines["relations"].append(relation)
            case dict() if len(items) == 1:
                document = item
            case _:
                raise ValueError("Each line must be an entity or a relation.")
    return lines | document
