"""The database that a checkout's tasks start from: its dump, or else the empty schema."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import psycopg
from psycopg import sql
from psycopg.types.json import Jsonb

from cowork_db import BadDump, Blueprint, Connection, add_upstream_tables, dump_digest, load_dumps
from pytest_cowork._errors import SetupError

# Their scripts read the real clock, and their containers keep UTC.
_UTC = datetime(2026, 1, 1, tzinfo=ZoneInfo("UTC"))
_RECIPES = "local_servers/*/src/data/all_recipes.json"


def dumps_of(checkout: Path, given: Path | None) -> list[Path]:
    """The files that seed the database, in order. There are none without a dump.

    The other files of `db/` amend the dump, so they mean nothing without it.
    """
    if given is not None:
        return [given]
    folder = checkout / "db"
    packed, plain = folder / "init.sql.gz", folder / "init.sql"
    dumps = [path for path in (packed, plain) if path.is_file() or path.is_symlink()]
    if not dumps:
        return []
    others = {*folder.glob("[!.]*.sql"), *folder.glob("[!.]*.sql.gz")} - {packed, plain}
    return sorted([dumps[0], *others], key=_image_order)


def upstream_blueprint(checkout: Path, given: Path | None) -> Blueprint:
    """The recipe for that database.

    A file that is no plain dump is a `SetupError` now; a statement that fails is one when the first
    clone is asked for.
    """
    dumps, cookbooks = dumps_of(checkout, given), sorted(checkout.glob(_RECIPES))
    with _blamed_on_the_files():
        parts = [*map(dump_digest, dumps), "recipes", *map(_digest, cookbooks)]
    digest = hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]

    def restore(connection: Connection) -> None:
        with _blamed_on_the_files():
            load_dumps(connection, dumps)

    def fill(connection: Connection) -> None:
        with _refusal_of(f"The tables of {dumps[0] if dumps else checkout} are not upstream's"):
            add_upstream_tables(connection)
        for path in cookbooks:
            with _refusal_of(f"{path} is not a list of recipes"):
                _add_recipes(connection, _recipes(path))
        connection.execute("INSERT INTO cowork.products VALUES ('upstream', %s)", [digest])

    inputs = f"upstream {digest} {_digest(Path(__file__))}"
    return Blueprint(inputs, _UTC, fill, restore, real_time=True)


def _image_order(path: Path) -> tuple[str, str, str]:
    """The PostgreSQL image sorts in en_US.utf8, where case and then punctuation only break ties."""
    letters = "".join(filter(str.isalnum, path.name))
    return letters.lower(), letters.swapcase(), path.name


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _recipes(path: Path) -> list[dict[str, Any]]:
    recipes = json.loads(path.read_bytes())
    if not isinstance(recipes, list) or not all(isinstance(each, dict) for each in recipes):
        raise ValueError("it must be a JSON array of objects")
    return recipes


def _add_recipes(connection: Connection, recipes: list[dict[str, Any]]) -> None:
    """A field that our table lacks gets a column, so that the server passes it on."""
    for field in dict.fromkeys(field for recipe in recipes for field in recipe):
        statement = sql.SQL("ALTER TABLE recipes.recipes ADD IF NOT EXISTS {} jsonb")
        connection.execute(statement.format(sql.Identifier(field)))
    connection.execute(
        "INSERT INTO recipes.recipes"
        " SELECT * FROM jsonb_populate_recordset(NULL::recipes.recipes, %s) ON CONFLICT DO NOTHING",
        [Jsonb(recipes)],
    )


@contextmanager
def _blamed_on_the_files() -> Iterator[None]:
    try:
        yield
    except BadDump as error:
        raise SetupError(str(error)) from None
    except OSError as error:
        raise SetupError(f"Cannot read {error.filename}: {error.strerror}.") from None


@contextmanager
def _refusal_of(what: str) -> Iterator[None]:
    try:
        yield
    except psycopg.OperationalError:
        raise
    except (psycopg.DatabaseError, ValueError) as error:
        raise SetupError(f"{what}: {str(error).splitlines()[0]}.") from None
