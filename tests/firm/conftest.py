import pytest

from cowork_world._firm.simulation import simulate

from .story import accountancy


@pytest.fixture(scope="session")
def small_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("accountancy")


@pytest.fixture(scope="session")
def small(small_folder):
    """The example's world, with the seed 1. No test may change it."""
    return simulate(accountancy(), 1, small_folder)


@pytest.fixture
def small_bytes(small, small_folder):
    return (small_folder / "world.jsonl").read_bytes()


@pytest.fixture
def pool(_cowork_pool):
    return _cowork_pool
