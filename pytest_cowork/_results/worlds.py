"""The worlds that a run's episodes started from, as run.json keeps them.

`world` and `world_from` have a key such as `en/firm` for each. The key `en` is the ordinary
world's, or upstream's in a run without that. A run of an earlier release has only such keys, and
its lines name no world.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pytest_cowork._task import UPSTREAM

Products = Mapping[str, str]


class World(NamedTuple):
    lang: str
    name: str | None
    """None for the ordinary one."""

    def __str__(self) -> str:
        return f"{self.lang}/{self.name}" if self.name else self.lang


class Seen(NamedTuple):
    products: Products
    task: str | None
    """Whose episode it was found in."""


def worlds_in(manifest: Mapping[str, Any]) -> dict[World, Seen]:
    found = {}
    for key, products in manifest.get("world", {}).items():
        lang, _, name = key.partition("/")
        world = World(lang, name or (UPSTREAM if UPSTREAM in products else None))
        found[world] = Seen(products, manifest.get("world_from", {}).get(key))
    return found


def as_fields(worlds: Mapping[World, Seen]) -> dict[str, Any]:
    """The inverse of `worlds_in`."""

    def key(world: World) -> str:
        alone = world.name == UPSTREAM and World(world.lang, None) not in worlds
        return world.lang if alone else str(world)

    keyed = {key(world): worlds[world] for world in sorted(worlds, key=str)}
    return {
        "world": {name: seen.products for name, seen in keyed.items()},
        "world_from": {name: seen.task for name, seen in keyed.items()},
    }


def products_of(manifest: Mapping[str, Any], lang: str, name: str | None) -> Products:
    """Of the world that a line names. Empty if the run does not know them."""
    if name is None:
        plain: Products = manifest.get("world", {}).get(lang, {})
        return plain
    seen = worlds_in(manifest).get(World(lang, name))
    return seen.products if seen else {}


def name_in(lines: Iterable[Mapping[str, Any]]) -> str | None:
    """The world of a task's lines, of which some may not say."""
    return next((line["world_name"] for line in lines if line.get("world_name")), None)
