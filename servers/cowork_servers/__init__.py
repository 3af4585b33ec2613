"""The MCP servers that agents work with, one module or package per product.

Internal to pytest-cowork. Importing this package loads no server and no library.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cowork_servers._kit import Product

_MODULES = {
    "arxiv-latex": "_papers",
    "arxiv_local": "_papers",
    "canvas": "_canvas",
    "clickhouse": "_warehouse",
    "clio": "_clio",
    "desktop": "_desktop",
    "emails": "_emails",
    "excel": "_excel",
    "fetch": "_fetch",
    "filesystem": "_filesystem",
    "forms": "_forms",
    "google_calendar": "_calendar",
    "google_forms": "_forms",
    "google_sheet": "_sheets",
    "howtocook": "_recipes",
    "hr1c": "_warehouse",
    "imanage": "_imanage",
    "insales": "_shop",
    "kulinar": "_recipes",
    "meetings": "_meetings",
    "memory": "_memory",
    "moex-finance": "_exchange",
    "notion": "_notion",
    "pdf-tools": "_pdf",
    "playwright_with_chunk": "_browser",
    "pptx": "_pptx",
    "rail_12306": "_rail",
    "rzd": "_rail",
    "scholarly": "_papers",
    "slack": "_slack",
    "snowflake": "_warehouse",
    "teamly": "_teamly",
    "terminal": "_terminal",
    "woocommerce": "_shop",
    "word": "_word",
    "yahoo-finance": "_exchange",
    "youtube": "_video",
    "youtube-transcript": "_video",
}

SERVER_NAMES = tuple(_MODULES)

FIRM_SERVERS = ("clio", "imanage", "meetings", "slack")
"""The servers that only the firm has data for, each in the schema of its name."""

NOT_IN_FIRM = frozenset(SERVER_NAMES) - {
    *FIRM_SERVERS,
    *("emails", "google_calendar", "teamly"),
    *("desktop", "excel", "filesystem", "memory", "pdf-tools", "pptx", "terminal", "word"),
    *("fetch", "playwright_with_chunk"),
}
"""The servers whose data the firm lacks."""

LOCAL = "local"
LOCAL_TOOLS = {
    "python_execute": ("python_execute",),
    "claim_done": ("claim_done",),
    "sleep": ("sleep",),
    "handle_overlong_tool_outputs": ("save_overlong_output", "view_overlong_output"),
    "manage_context": ("manage_context",),
    "history": ("history",),
}
"""The tools of the `local` server, by the names that tasks list them under."""


def load(name: str) -> Product:
    """The product behind a server's name. Its module holds it under that name."""
    module = import_module(f"{__name__}.{'_local' if name == LOCAL else _MODULES[name]}")
    product: Product = getattr(module, name.replace("-", "_"))
    return product


def lack_of(name: str) -> str | None:
    """What must be installed before one of our servers can work, and how."""
    module = import_module(f"{__name__}.{_MODULES.get(name, '_local')}")
    remedy: str | None = module.lack() if hasattr(module, "lack") else None
    return remedy


def sources(names: Iterable[str]) -> list[Path]:
    """Where the code of those servers is, if they are ours, and the code that it imports."""
    found: dict[str, Path] = {}
    waiting = {"_kit", "_web", *(_MODULES[name] for name in names if name in _MODULES)}
    while waiting := waiting - found.keys():
        place = Path(__file__).with_name(module := waiting.pop())
        found[module] = place if place.is_dir() else place.with_suffix(".py")
        for path in place.rglob("*.py") if place.is_dir() else [found[module]]:
            waiting |= {*re.findall(r"from cowork_servers\.(_\w+)", path.read_text("utf-8"))}
    return sorted(found.values())
