"""The `fields` of a request, which say what it sets: `title,gridProperties(rowCount)` or `*`."""

import re
from collections.abc import Collection

from cowork_db import Row
from cowork_servers._kit import ToolError, not_found

Path = list[str]

_PATH = re.compile(r"\w+(?:\.\w+){0,7}")
_LONGEST = 2000


def paths(fields: str, known: Collection[str]) -> list[Path]:
    """Each field that is named. `known` are those at the top, which `*` stands for."""
    if fields.strip() == "*":
        return [[name] for name in known]
    found, prefixes = [], [""]
    for name, mark in re.findall(r"([^,()]*)([,()]|$)", "".join(fields.split())[:_LONGEST]):
        if mark == "(":
            prefixes.append(f"{prefixes[-1]}{name}.")
        elif name:
            found.append((prefixes[-1] + name).removesuffix(".*"))
        if mark == ")" and len(prefixes) > 1:
            prefixes.pop()
    if not found or len(fields) > _LONGEST or not all(map(_PATH.fullmatch, found)):
        raise ToolError('fields must name what to set, such as "title,index", or be "*".')
    for path in found:
        if (top := path.partition(".")[0]) not in known:
            raise not_found("field that can be set here as", top, known)
    return [path.split(".") for path in found]


def applied(old: Row, new: Row, mask: list[Path]) -> Row:
    """`old` with those fields of `new`. One that `new` lacks is cleared."""
    for path in mask:
        old = _set(old, new, path)
    return old


def _set(old: object, new: object, path: Path) -> Row:
    name, *rest = path
    result = dict(old) if isinstance(old, dict) else {}
    value = new.get(name) if isinstance(new, dict) else None
    result[name] = _set(result.get(name), value, rest) if rest else value
    return {key: each for key, each in result.items() if each is not None and each != {}}
