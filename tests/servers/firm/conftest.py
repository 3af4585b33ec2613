"""A small firm, filled from the .sql files of this folder."""

import pytest


@pytest.fixture
def database(pool, small_firm):
    """A copy of its own, for a test that writes."""
    with pool.clone(small_firm) as database:
        yield database


@pytest.fixture(scope="session")
def firm(pool, small_firm):
    """One copy for all the tests that only read."""
    with pool.clone(small_firm) as database:
        yield database
