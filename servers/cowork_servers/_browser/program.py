"""Finding Chromium, and saying how to get it."""

import importlib.util
import os
import shutil

_VARIABLE = "COWORK_CHROMIUM"
_NAMES = ("chromium", "chromium-browser", "google-chrome")


def find() -> str | None:
    names = [chosen] if (chosen := os.environ.get(_VARIABLE)) else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


def lack() -> str | None:
    """What must be installed before the browser can start, and how."""
    lacks = []
    if importlib.util.find_spec("playwright") is None:
        lacks.append("The browser needs Playwright. Run: pip install 'pytest-cowork[browser]'")
    if find() is None:
        chosen = os.environ.get(_VARIABLE)
        lacks.append(
            f"The browser needs Chromium, and {chosen or 'it'} was not found. Set {_VARIABLE} to "
            "its path, or run: apt install chromium"
        )
    return "\n".join(lacks) or None
