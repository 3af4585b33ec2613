"""The properties of a page, which for a row are those that its database defines."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any

from cowork_db import Row
from cowork_servers._kit import Context, ToolError, choose
from cowork_servers._notion.arguments import MAX_ITEMS, checked_text, malformed
from cowork_servers._notion.content import (
    CHOICES,
    COMPUTED,
    LISTS,
    STRINGS,
    TEXTS,
    kind_of,
    parent_of,
    payload_of,
    plain,
    properties_of,
)
from cowork_servers._notion.store import DATABASES, PAGES, USERS, find, shown

_EXAMPLES = {
    "number": "12.5",
    "checkbox": "true",
    "select": '{"name": "..."}',
    "status": '{"name": "..."}',
    "multi_select": '[{"name": "..."}]',
    "date": '{"start": "2026-03-12"}',
    "people": '[{"id": "..."}]',
    "relation": '[{"id": "..."}]',
    "files": '[{"name": "...", "external": {"url": "..."}}]',
}


@dataclass(frozen=True)
class Property:
    name: str
    id: str
    kind: str
    options: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, entry: Any) -> "Property":
        """From a database's definition or, for a page outside one, from its value."""
        kind, settings = kind_of(entry), payload_of(entry)
        made = "title" if kind == "title" else sha256(name.encode()).hexdigest()[:4]
        options = settings.get("options") if isinstance(settings, dict) else None
        key = entry.get("id") if isinstance(entry, dict) else None
        return cls(name, str(key or made), kind, tuple(plain("multi_select", options) or ()))

    def payload(self, page: Row) -> Any:
        if self.kind in COMPUTED:
            value = page.get(self.kind)
            return value.isoformat() if isinstance(value, datetime) else value
        payload = payload_of(properties_of(page).get(self.name))
        if payload is None and self.kind in (*TEXTS, *LISTS, "checkbox"):
            return False if self.kind == "checkbox" else []
        return payload

    def value(self, page: Row) -> Any:
        return plain(self.kind, self.payload(page))


class Schema:
    """The properties that a database defines, or else those that a page has. The title is first."""

    def __init__(self, *holders: Row | None) -> None:
        entries = {n: e for row in holders[::-1] if row for n, e in properties_of(row).items()}
        found = [Property.of(name, entry) for name, entry in sorted(entries.items())]
        if all(each.kind != "title" for each in found):
            found.append(Property("title", "title", "title"))
        self.properties = sorted(found, key=lambda each: each.kind != "title")

    def pick(self, key: object) -> Property:
        """By its name, in any letter case, or by its id."""
        names = {each.name: each for each in self.properties}
        by_id = (each for each in self.properties if each.id == key and key not in names)
        return next(by_id, None) or names[choose("property", str(key), names)]

    def checked(self, context: Context, values: Row) -> Row:
        """Values as they are stored: as sent, but under their properties' own names."""
        stored: Row = {}
        for key, entry in properties_of({"properties": values}).items():
            target = self.pick(key)
            if isinstance(entry, list) and target.name == "title":
                stored[target.name] = checked_text(key, entry)
            elif isinstance(entry, dict) and target.kind in entry:
                payload = _checked(context, target, entry[target.kind])
                typed = {"type": target.kind} if "type" in entry else {}
                stored[target.name] = typed | {target.kind: payload}
            else:
                stored[target.name] = {target.kind: _checked(context, target, entry)}
        return stored


def schema_of(context: Context, page: Row) -> Schema:
    return Schema(_databases(context).get(parent_of(page)), page)


def show_pages(context: Context, pages: Iterable[Row], only: Iterable[str] = ()) -> list[Row]:
    """With every property, or `only` those, each in full form, and people with their names."""
    databases, only = _databases(context), list(only)
    names = {user["id"]: user["name"] for user in USERS.select(context)}

    def value(target: Property, page: Row) -> Row:
        payload = target.payload(page)
        if target.kind == "people" and isinstance(payload, list):
            payload = [{"id": key, "name": names.get(key)} for key in target.value(page) or ()]
        return {"id": target.id, "type": target.kind, target.kind: payload}

    results = []
    for page in pages:
        schema = Schema(databases.get(parent_of(page)), page)
        wanted = [schema.pick(key) for key in only] or schema.properties
        results.append(
            shown(page, "page") | {"properties": {p.name: value(p, page) for p in wanted}}
        )
    return results


def moment(context: Context, text: Any) -> datetime | None:
    """A date or a time in ISO 8601, in the world's zone unless it has an offset."""
    try:
        parsed = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return None
    return (
        parsed.replace(tzinfo=parsed.tzinfo or context.now.tzinfo)
        if 1 < parsed.year < 9999
        else None
    )


def _databases(context: Context) -> dict[str | None, Row]:
    return {row["id"]: row for row in DATABASES.select(context)}


def _checked(context: Context, target: Property, payload: Any) -> Any:
    kind = target.kind
    if kind in COMPUTED:
        raise ToolError(f"{target.name} is filled in automatically. Leave it out.")
    if kind in TEXTS:
        return checked_text(target.name, [] if payload is None else payload)
    if payload is None:
        return [] if kind in LISTS else False if kind == "checkbox" else None
    if kind not in LISTS:
        return _item(context, target, payload)
    if not isinstance(payload, list) or len(payload) > MAX_ITEMS:
        raise _refusal(target, payload)
    items = [_item(context, target, each) for each in payload]
    return list({plain(kind, item): item for item in items}.values())


def _item(context: Context, target: Property, item: Any) -> Any:
    match target.kind, item:
        case ("checkbox", bool()) | ("files", {"name": str(), "external": {"url": str()}}):
            return item
        case "number", int() | float() if not isinstance(item, bool):
            return item
        case kind, str() if kind in STRINGS:
            return item
        case kind, {"name": str(name)} | str(name) if kind in CHOICES and name.strip():
            return (item if isinstance(item, dict) else {}) | {"name": _option(target, name)}
        case "people" | "relation", {"id": str(key)} | str(key):
            row = find(context, key, USERS if target.kind == "people" else PAGES)
            return (item if isinstance(item, dict) else {}) | {"id": row["id"]}
        case "date", str():
            return _item(context, target, {"start": item})
        case "date", {"start": start} if first := moment(context, start):
            last = moment(context, item.get("end") or start)
            if last and first <= last:
                return item
    raise _refusal(target, item)


def _option(target: Property, name: str) -> str:
    """A select takes new options, but a status does not."""
    known = name.strip().casefold() in map(str.casefold, target.options)
    if known or (target.kind == "status" and target.options):
        return choose(f"{target.name} option", name, target.options)
    return name


def _refusal(target: Property, payload: Any) -> ToolError:
    example = _EXAMPLES.get(target.kind, '"..."')
    return malformed(target.name, payload, f'{{"{target.kind}": {example}}}')
