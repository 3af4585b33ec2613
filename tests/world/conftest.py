"""One built world per language. The tests only read it, or roll back."""

import re
from contextlib import ExitStack

import pytest

from cowork_db import Pool
from cowork_world import LANGUAGES, blueprint


class World:
    """Runs SQL in which a warehouse table may go by the last part of its name."""

    def __init__(self, database):
        self.database = database
        tables = database.query("SELECT name FROM cowork.relations WHERE schema = 'sf_data'")
        self._tables = {row["name"].split("__")[-1]: row["name"] for row in tables}

    def rows(self, statement):
        def spell_out(match):
            return f'{match[1]} sf_data."{self._tables[match[2]]}"'

        short_name = rf"(FROM|JOIN) ({'|'.join(self._tables)})\b"
        return self.database.query(re.sub(short_name, spell_out, statement))

    def value(self, statement):
        [row] = self.rows(statement)
        [value] = row.values()
        return value

    def holds(self, source, *claims):
        """Assert that `source` has rows, and that each claim is true, not null, of all of them."""
        assert self.value(f"SELECT count(*) FROM {source}")
        for claim in claims:
            broken = f"SELECT * FROM (SELECT ({claim}) AS ok FROM {source}) t WHERE ok IS NOT TRUE"
            assert not self.rows(broken), claim


@pytest.fixture(scope="session")
def worlds():
    with Pool() as pool, ExitStack() as stack:
        yield {lang: World(stack.enter_context(pool.clone(blueprint(lang)))) for lang in LANGUAGES}


@pytest.fixture(params=LANGUAGES)
def world(request, worlds):
    return worlds[request.param]
