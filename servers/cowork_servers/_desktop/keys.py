"""From keys as agents spell them to X keysyms."""

import re

from cowork_servers._kit import ToolError, not_found

_MODIFIERS = {"ctrl": "ctrl", "control": "ctrl", "alt": "alt", "shift": "shift", "super": "super"}
_NAMED = (
    *("Return", "Tab", "Escape", "BackSpace", "Delete", "Insert", "space", "Menu"),
    *("Home", "End", "Page_Up", "Page_Down", "Left", "Right", "Up", "Down", "plus", "minus"),
    *(f"F{number}" for number in range(1, 13)),
)
_KEYS = {name.lower().replace("_", ""): name for name in _NAMED} | _MODIFIERS
_KEYS |= {"enter": "Return", "esc": "Escape", "del": "Delete"}


def chord(written: str) -> list[str]:
    """`Ctrl+Shift+End` and the like. A letter's case does not add Shift."""
    keys = [_key(part) for part in re.split(r"(?<!\+)(?<!^)\+", written.strip())]
    if not {*keys[:-1]} <= {*_MODIFIERS.values()}:
        raise ToolError(f"In {written[:50]!r}, only the last key may be other than a modifier.")
    return keys


def _key(written: str) -> str:
    name = written.strip().lower()
    if len(name) == 1 and name.isascii() and name.isprintable():
        return name if name.isalnum() else hex(ord(name))
    if known := _KEYS.get(re.sub(r"^arrow|[_ ]", "", name)):
        return known
    raise not_found("key", written, [*_NAMED, *_MODIFIERS])
