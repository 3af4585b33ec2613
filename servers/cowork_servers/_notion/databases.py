"""The tools that define and query databases."""

from typing import Any

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, given, without
from cowork_servers._notion import arguments
from cowork_servers._notion.arguments import MAX_ITEMS, checked_text, malformed, rich
from cowork_servers._notion.content import (
    CHOICES,
    KINDS,
    TEXTS,
    is_trashed,
    kind_of,
    payload_of,
    properties_of,
)
from cowork_servers._notion.properties import Property, Schema, show_pages
from cowork_servers._notion.querying import ordered, row_test
from cowork_servers._notion.store import (
    DATABASES,
    PAGES,
    below,
    create,
    edit,
    find,
    listing,
    notion,
    place,
    shown,
)


@notion.tool(Effect.READS, "API-post-database-query")
def query_database(
    context: Context,
    database_id: str,
    filter_properties: list[str] | None = None,
    filter: arguments.Object | None = None,
    sorts: arguments.Sorts | None = None,
    start_cursor: str | None = None,
    page_size: int = 100,
    archived: bool | None = None,
    in_trash: bool | None = None,
) -> Row:
    """List the rows of a database, oldest first unless sorted.

    A filter is like {"property": "Status", "select": {"equals": "done"}}, or a list of filters
    under "and" or "or". `filter_properties` names the properties to show. With `archived` or
    `in_trash`, the rows in the trash are listed instead.
    """
    database = find(context, database_id, DATABASES)
    trashed, schema = bool(archived or in_trash), Schema(database)
    rows = [
        row
        for row in _rows(context, database)
        if (is_trashed(row) or is_trashed(database)) == trashed
    ]
    if filter:
        test = row_test(context, schema, filter)
        rows = [row for row in rows if test(row)]
    page = listing(ordered(context, schema, rows, sorts or []), start_cursor, page_size, dict)
    return page | {"results": show_pages(context, page["results"], filter_properties or ())}


@notion.tool(Effect.READS, "API-retrieve-a-database")
def get_database(context: Context, database_id: str) -> Row:
    """Get a database's title and its properties, with their types and options."""
    return show_database(context, find(context, database_id, DATABASES))


@notion.tool(Effect.ADDS, "API-create-a-database")
def create_database(
    context: Context,
    parent: arguments.DatabaseParent,
    properties: arguments.Object,
    title: arguments.RichText | None = None,
) -> Row:
    """Create a database in a page, or at the top with the parent {"workspace": true}.

    `properties` is like {"Name": {"title": {}}, "Stage": {"select": {"options": [{"name": "a"}]}}}
    and has exactly one title. Other types: rich_text, number, multi_select, status, date, people,
    checkbox, url, email, phone_number, relation and files.
    """
    definitions = {name: _definition(name, entry) for name, entry in properties.items()}
    values = {
        "parent": place(context, parent, PAGES)[0],
        "title": checked_text("title", title or []),
        "properties": _whole(definitions),
    }
    return show_database(context, create(context, DATABASES, values))


@notion.tool(Effect.CHANGES, "API-update-a-database")
def update_database(
    context: Context,
    database_id: str,
    title: arguments.RichText | None = None,
    description: arguments.RichText | None = None,
    properties: arguments.Definitions | None = None,
) -> Row:
    """Change a database's title, description or properties. Properties not named stay.

    In `properties`, {"Cost": {"number": {}}} adds or redefines one, {"Cost": {"name": "Price"}}
    renames it, and {"Cost": null} removes it with its values.
    """
    database = find(context, database_id, DATABASES)
    texts = given(title=title, description=description)
    values: Row = {name: checked_text(name, text) for name, text in texts.items()}
    if properties:
        definitions = properties_of(database)
        for key, entry in properties.items():
            _redefine(context, database, definitions, key, entry)
        values["properties"] = _whole(definitions)
    return show_database(context, edit(context, DATABASES, database, values))


def show_database(context: Context, database: Row) -> Row:
    """A select's options are those defined, and then any others that its rows use."""
    rows = [row for row in _rows(context, database) if not is_trashed(row)]
    definitions = {}
    for each in Schema(database).properties:
        settings = payload_of(properties_of(database).get(each.name))
        settings = settings if isinstance(settings, dict) else {}
        if each.kind in CHOICES:
            values = filter(None, map(each.value, rows))
            used = (name for v in values for name in (v if isinstance(v, list) else [v]))
            more = [{"name": name} for name in dict.fromkeys(used) if name not in each.options]
            settings = settings | {"options": [*(settings.get("options") or ()), *more]}
        definitions[each.name] = {"id": each.id, "type": each.kind, each.kind: settings}
    return shown(database, "database") | {"properties": definitions}


def _rows(context: Context, database: Row) -> list[Row]:
    return PAGES.select(context, below(database["id"], "database"), order=["created_time"])[:]


def _definition(name: str, entry: Any) -> Row:
    kind = kind_of(entry)
    typed = isinstance(entry, dict) and kind in KINDS and (kind in entry or "type" in entry)
    if not (typed and name.strip() and isinstance(settings := entry.get(kind) or {}, dict)):
        raise malformed(name, entry, f'a type, as in {{"number": {{}}}}: {", ".join(KINDS)}')
    options = settings.get("options", [])
    if not isinstance(options, list) or not all(
        isinstance(option, dict) and isinstance(option.get("name"), str) for option in options
    ):
        raise malformed(f"The options of {name}", options, '[{"name": "..."}]')
    return dict(entry)


def _whole(definitions: Row) -> Row:
    if [kind_of(entry) for entry in definitions.values()].count("title") != 1:
        raise ToolError('A database has exactly one title property, such as "Name": {"title": {}}.')
    if len(definitions) > MAX_ITEMS:
        raise ToolError(f"A database may have {MAX_ITEMS} properties at most.")
    return definitions


def _redefine(context: Context, database: Row, definitions: Row, key: str, entry: Any) -> None:
    """Add, change or remove one of the definitions, and bring the rows into line."""
    schema = Schema({"properties": definitions})
    typed = isinstance(entry, dict) and bool(entry.keys() - {"name", "description"})
    if typed and all(key not in (each.name, each.id) for each in schema.properties):
        definitions[key] = _definition(key, entry)
        return
    old, new = schema.pick(key), None
    previous = definitions.pop(old.name, {"title": {}})
    if entry is not None:
        if not isinstance(entry, dict) or not isinstance(name := entry.get("name", old.name), str):
            raise malformed(key, entry, 'a type, {"name": "..."} or null')
        if name in definitions:
            raise ToolError(f"There is already a property {name!r}. Choose another name.")
        definitions[name] = _definition(
            name, (entry if typed else previous | entry) | {"id": old.id}
        )
        new = Property.of(name, definitions[name])
    if new is None or (new.name, new.kind) != (old.name, old.kind):
        for row in (row for row in _rows(context, database) if old.name in properties_of(row)):
            values = without(properties_of(row), old.name)
            values |= {new.name: {new.kind: _converted(old, new, row)}} if new else {}
            PAGES.update(context, row["id"], {"properties": values})


def _converted(old: Property, new: Property, row: Row) -> Any:
    value = old.value(row)
    if old.kind == new.kind:
        return old.payload(row)
    if value is None or value is False:
        return None
    items = [str(item) for item in (value if isinstance(value, list) else [value])]
    if new.kind in TEXTS:
        return rich(", ".join(items))
    if new.kind == "multi_select":
        return [{"name": item} for item in items]
    if new.kind in CHOICES and len(items) == 1:
        return {"name": items[0]}
    raise ToolError(
        f"The values of {old.name} cannot become {new.kind}. Add a new property and fill it in."
    )
