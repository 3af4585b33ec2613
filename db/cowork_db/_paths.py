"""Where things that outlast a run are kept."""

import os
from pathlib import Path

import platformdirs


def cache_directory() -> Path:
    """`COWORK_CACHE_DIR`, or the user's cache folder."""
    chosen = os.environ.get("COWORK_CACHE_DIR")
    return Path(chosen).absolute() if chosen else platformdirs.user_cache_path("pytest-cowork")
