"""The tools that read and change the graph."""

from typing import Any

from pydantic import Field

from cowork_servers._kit import Context, Effect, Product, Shape, ToolError, folded
from cowork_servers._memory.graph import Entity, Relation, editing, load

memory = Product("memory")


class NewEntity(Shape):
    name: str = Field(min_length=1)
    entityType: str
    observations: list[str]


class Link(Shape):
    source: str = Field(alias="from")
    to: str
    relationType: str

    def stored(self) -> Relation:
        return Relation.model_validate(self.model_dump(by_alias=True))


class Addition(Shape):
    entityName: str
    contents: list[str]


class Deletion(Shape):
    entityName: str
    observations: list[str]


@memory.tool(Effect.ADDS)
def create_entities(context: Context, entities: list[NewEntity]) -> dict[str, Any]:
    """Remember entities, each with a unique name and a list of facts about it.

    One whose name is taken is left as it is and listed under `existing`: use add_observations.
    """
    created, existing = [], []
    with editing(context.workspace) as graph:
        names = {entity.name for entity in graph.entities}
        for new in entities:
            if new.name in names:
                existing.append(new.name)
                continue
            facts = list(dict.fromkeys(new.observations))
            graph.entities.append(
                Entity(name=new.name, entityType=new.entityType, observations=facts)
            )
            names.add(new.name)
            created.append(new.name)
    return {"created": created, "existing": existing}


@memory.tool(Effect.ADDS)
def create_relations(context: Context, relations: list[Link]) -> dict[str, Any]:
    """Link entities that exist. Word `relationType` from the first, as in "reports_to"."""
    with editing(context.workspace) as graph:
        graph.named([name for link in relations for name in (link.source, link.to)])
        known = {relation.triple for relation in graph.relations}
        new = {r.triple: r for r in map(Link.stored, relations) if r.triple not in known}
        graph.relations += new.values()
    return {"created": [relation.model_dump() for relation in new.values()]}


@memory.tool(Effect.ADDS)
def add_observations(context: Context, observations: list[Addition]) -> dict[str, Any]:
    """Add facts to entities that exist. A fact that is there already is not repeated."""
    added = []
    with editing(context.workspace) as graph:
        entities = graph.named([each.entityName for each in observations])
        for entity, each in zip(entities, observations, strict=True):
            known = set(entity.observations)
            new = [fact for fact in dict.fromkeys(each.contents) if fact not in known]
            entity.observations += new
            added.append({"entityName": entity.name, "contents": new})
    return {"added": added}


@memory.tool(Effect.CHANGES)
def delete_entities(context: Context, entityNames: list[str]) -> dict[str, Any]:
    """Forget entities, with their facts and every relation from or to them."""
    with editing(context.workspace) as graph:
        links = {r.triple for r in graph.around(graph.named(entityNames)).relations}
        names = set(entityNames)
        graph.entities = [entity for entity in graph.entities if entity.name not in names]
        graph.relations = [r for r in graph.relations if r.triple not in links]
    return {"deleted_entities": len(names), "deleted_relations": len(links)}


@memory.tool(Effect.CHANGES)
def delete_observations(context: Context, deletions: list[Deletion]) -> dict[str, Any]:
    """Forget facts about entities. Give each fact exactly as it is stored."""
    deleted = 0
    with editing(context.workspace) as graph:
        entities = graph.named([each.entityName for each in deletions])
        for entity, each in zip(entities, deletions, strict=True):
            unwanted = set(each.observations)
            if unknown := unwanted.difference(entity.observations):
                raise ToolError(
                    f"{entity.name!r} has no observation {min(unknown)[:200]!r}. "
                    "Copy the text from open_nodes."
                )
            entity.observations = [fact for fact in entity.observations if fact not in unwanted]
            deleted += len(unwanted)
    return {"deleted_observations": deleted}


@memory.tool(Effect.CHANGES)
def delete_relations(context: Context, relations: list[Link]) -> dict[str, Any]:
    """Forget relations. Their entities stay."""
    with editing(context.workspace) as graph:
        unwanted = {link.stored().triple for link in relations}
        if unknown := unwanted.difference(relation.triple for relation in graph.relations):
            raise ToolError(f"There is no relation {min(unknown)}. Copy it from open_nodes.")
        graph.relations = [r for r in graph.relations if r.triple not in unwanted]
    return {"deleted_relations": len(unwanted)}


@memory.tool(Effect.READS)
def read_graph(context: Context) -> dict[str, Any]:
    """Read all that is remembered, from earlier work too: entities, their facts and relations."""
    return load(context.workspace).model_dump(mode="json")


@memory.tool(Effect.READS)
def search_nodes(context: Context, query: str) -> dict[str, Any]:
    """Find the entities that have every word of `query` in their name, type or facts.

    Letter case is ignored. The relations from and to them come too.
    """
    graph, words = load(context.workspace), folded(query).split()
    texts = (folded(" ".join([e.name, e.entityType, *e.observations])) for e in graph.entities)
    pairs = zip(graph.entities, texts, strict=True)
    found = [entity for entity, text in pairs if all(word in text for word in words)]
    return graph.around(found).model_dump(mode="json")


@memory.tool(Effect.READS)
def open_nodes(context: Context, names: list[str]) -> dict[str, Any]:
    """Read the entities with exactly these names, and the relations from and to them."""
    graph = load(context.workspace)
    return graph.around(graph.named(list(dict.fromkeys(names)))).model_dump(mode="json")
