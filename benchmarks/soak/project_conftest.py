"""The soak project's conftest.py."""

from collections.abc import Iterator

import pytest

from cowork_db import Blueprint, Connection, Database, Pool, schema_sql
from cowork_world import NOW


def _fill(connection: Connection) -> None:
    connection.execute(schema_sql("email"))
    connection.execute("INSERT INTO email.account_config (email, name) VALUES ('a@b.example', 'A')")
    connection.execute("INSERT INTO cowork.products VALUES ('mail', 'empty')")


_MAILBOX = Blueprint("an empty mailbox", NOW, _fill)


@pytest.fixture
def cowork_database(_cowork_pool: Pool) -> Iterator[Database]:
    """A world that takes a second to build, since every soak starts with an empty cache."""
    with _cowork_pool.clone(_MAILBOX) as database:
        yield database


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """The tasks take turns, so every fault always has a victim near."""
    items.sort(key=lambda item: item.name.partition("[")[2])
