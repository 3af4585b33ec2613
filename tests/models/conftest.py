import os

import pytest

from .scripted import Scripted


@pytest.fixture(autouse=True)
def _no_real_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("MODEL_") or "API_KEY" in name]:
        monkeypatch.delenv(name)


@pytest.fixture
def server():
    with Scripted() as server:
        yield server
