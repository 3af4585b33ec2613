"""What a project adds to the world: its own tables, and state that lives outside the database."""

import hashlib
import inspect
import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from cowork_db import Blueprint, Change, Connection, Database, net_changes
from cowork_servers._kit import to_json
from cowork_world import blueprint, firm_blueprint
from pytest_cowork._errors import SetupError, TaskError, trace
from pytest_cowork._settings import Settings
from pytest_cowork._task import Task


def world_of(task: Task, lang: str, settings: Settings, hooks: Any) -> Blueprint:
    """What the task's episodes start from. An upstream task that cannot run is refused first."""
    if task.checkout is None:
        return our_world_of(task, lang, hooks)
    from pytest_cowork._upstream.needs import require_programs
    from pytest_cowork._upstream.world import upstream_blueprint

    require_programs()
    return _seeded(upstream_blueprint(task.checkout, settings.dump), lang, hooks)


def our_world_of(task: Task, lang: str, hooks: Any) -> Blueprint:
    """A project's seeders are written for the ordinary world's tables, so the firm has none."""
    return _firm(lang, task.recorded) if task.world else extended_world(lang, hooks)


def product_digests(database: Database) -> dict[str, str]:
    """The hash of each product of the world that it is a copy of."""
    return {row["name"]: row["digest"] for row in database.query("TABLE cowork.products")}


def _firm(lang: str, recorded: Path | None) -> Blueprint:
    world = firm_blueprint(lang, recorded)

    def fill(connection: Connection) -> None:
        from cowork_world._firm.spec import BadFirm

        try:
            world.fill(connection)
        except BadFirm as error:
            raise TaskError(error) from None

    return replace(world, fill=fill)


def extended_world(lang: str, hooks: Any) -> Blueprint:
    return _seeded(blueprint(lang), lang, hooks)


def _seeded(world: Blueprint, lang: str, hooks: Any) -> Blueprint:
    """With what `pytest_cowork_seed` adds. Each seeder counts as a product."""
    if not (seeders := hooks.pytest_cowork_seed.get_hookimpls()):
        return world
    inputs = [each for answer in hooks.pytest_cowork_seed_inputs(lang=lang) for each in answer]
    sources = [Path(inspect.getfile(seeder.function)) for seeder in seeders]
    digest = _digest([*sources, *inputs])

    def fill(connection: Connection) -> None:
        world.fill(connection)
        try:
            hooks.pytest_cowork_seed(connection=connection, lang=lang)
        except Exception as error:
            raise SetupError(f"pytest_cowork_seed failed:\n{trace(error)}") from error
        connection.execute("INSERT INTO cowork.products VALUES (%s, %s)", ["own", digest])

    return replace(world, inputs=f"{world.inputs} {digest}", fill=fill)


class OutsideState:
    """The snapshots of `pytest_cowork_snapshot`, compared as if they were tables."""

    def __init__(self, hooks: Any, database: Database) -> None:
        self._hooks, self._database = hooks, database
        self._start = self._snapshot()

    def changes(self) -> list[Change]:
        end, log = self._snapshot(), []
        for table in self._start | end:
            before, after = self._start.get(table, []), end.get(table, [])
            identified = all(
                len({repr(r.get("id")) for r in rows if "id" in r}) == len(rows)
                for rows in (before, after)
            )
            key = ("id",) if identified else ()
            log += [Change("delete", table, row, None, key) for row in before]
            log += [Change("insert", table, None, row, key) for row in after]
        return net_changes(log)

    def _snapshot(self) -> dict[str, list[dict[str, Any]]]:
        tables = {}
        for answer in self._hooks.pytest_cowork_snapshot(database=self._database):
            for name, rows in answer.items():
                if not all(isinstance(row, Mapping) for row in rows):
                    raise TaskError(
                        f"pytest_cowork_snapshot must give {name!r} as a list of dicts."
                    )
                # Through JSON: a copy, and with the types that the change log has.
                ordered = [dict(sorted(row.items())) for row in rows]
                tables[name] = json.loads(to_json(ordered), parse_float=Decimal)
        return tables


def _digest(inputs: Iterable[str | Path]) -> str:
    digest = hashlib.sha256()
    for each in inputs:
        try:
            content = each.read_bytes() if isinstance(each, Path) else str(each).encode()
        except OSError as error:
            raise SetupError(f"pytest_cowork_seed_inputs names {each}: {error.strerror}.") from None
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]
