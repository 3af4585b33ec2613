"""The product, its tables, and how things are found in them and listed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import Context, Filter, Product, Table, ToolError, among, equal, given
from cowork_servers._notion.content import is_trashed, parent_of

notion = Product("notion", database=True)

USERS = Table("notion.users", "user")
DATABASES = Table("notion.databases", "database")
PAGES = Table("notion.pages", "page")
BLOCKS = Table("notion.blocks", "block")
COMMENTS = Table("notion.comments", "comment")

_LARGEST_PAGE = 100
_DEEPEST = 50
_BUILT_IN_BOT = {"id": str(UUID(int=1)), "name": "Assistant", "type": "bot"}


def locate(context: Context, key: object, *tables: Table) -> tuple[Table, Row]:
    """The row with that id, which may lack its dashes, and the first of the tables to have it."""
    if found := _lookup(context, key, tables):
        return found
    what = " or ".join(table.what for table in tables)
    if other := _lookup(context, key, (PAGES, DATABASES, BLOCKS)):
        raise ToolError(f"{key} is the id of a {other[0].what}. Give that of a {what}.")
    source = "API-get-users" if USERS in tables else "API-post-search or API-get-block-children"
    raise ToolError(f"There is no {what} with the id {str(key)[:200]!r}. Take ids from {source}.")


def find(context: Context, key: object, table: Table) -> Row:
    return locate(context, key, table)[1]


def lineage(context: Context, row: Row) -> list[Row]:
    """The row, what holds it, and so on up to the workspace."""
    rows = [row]
    while len(rows) <= _DEEPEST and (parent := parent_of(rows[-1])):
        if not (found := _lookup(context, parent, (PAGES, DATABASES, BLOCKS))):
            break
        rows.append(found[1])
    return rows


def require_editable(context: Context, row: Row) -> None:
    rows = lineage(context, row)
    if trashed := next(filter(is_trashed, rows), None):
        raise ToolError(f"{trashed['id']} is in the trash. Restore it first, with archived=false.")
    if len(rows) > _DEEPEST:
        raise ToolError(f"Pages and blocks may nest {_DEEPEST} deep at most.")


def place(context: Context, parent: Row, *tables: Table) -> tuple[Row, Row | None]:
    """A `parent` argument as it is stored, and the database that it names, if it names one."""
    key = parent.get("database_id") or parent.get("page_id")
    if not key:
        if parent.get("workspace") is True or parent.get("type") == "workspace":
            return {"type": "workspace", "workspace": True}, None
        raise ToolError('parent needs a page_id or a database_id, or else is {"workspace": true}.')
    table, row = locate(context, key, *tables)
    require_editable(context, row)
    field = f"{table.what}_id"
    stored = {"type": field} if "type" in parent else {}
    return stored | {field: row["id"]}, row if table is DATABASES else None


def below(key: str, *kinds: str) -> Filter:
    """For pages, databases and comments whose parent is that page, database or block."""
    holds = sql.SQL("parent::jsonb ->> {} = {}")
    return sql.SQL(" OR ").join(holds.format(f"{kind}_id", key) for kind in kinds)


def bot(context: Context) -> Row:
    """The user that the agent acts as."""
    return next(iter(USERS.select(context, equal("type", "bot"))), _BUILT_IN_BOT)


def stamps(context: Context, table: Table, *events: str) -> Row:
    """When and by whom a row was `created` or `last_edited`, as far as its table records it."""
    author = {"object": "user", "id": context.once(bot)["id"]}
    values: Row = {f"{event}_time": context.now for event in events}
    values |= {f"{event}_by": author for event in events}
    return {name: value for name, value in values.items() if name in table.columns(context)}


def create(context: Context, table: Table, values: Row) -> Row:
    return table.insert(context, values | stamps(context, table, "created", "last_edited"))


def edit(context: Context, table: Table, row: Row, values: Row, trash: bool | None = None) -> Row:
    """Change a row, and move it into or out of the trash. What stays there cannot be changed."""
    if not values and trash is None:
        raise ToolError(f"Give at least one field of the {table.what} to change.")
    if values:
        require_editable(
            context, row | {"archived": False, "in_trash": False} if trash is False else row
        )
    if trash is not None:
        values = values | {flag: trash for flag in ("archived", "in_trash") if flag in row}
    return table.update(context, row["id"], values | stamps(context, table, "last_edited"))


def shown(row: Row, kind: str) -> Row:
    """A row as the API's object, without the fields that it has no value for."""
    return {"object": kind} | given(**row)


def listing(
    rows: Sequence[Row], cursor: str | None, size: int | None, show: Callable[[Row], Any]
) -> Row:
    """One page of results. A cursor is the id of the row that its page begins with."""
    if size is not None and size < 1:
        raise ToolError(f"page_size must be from 1 to {_LARGEST_PAGE}.")
    ids = [str(row["id"]) for row in rows]
    if cursor and cursor not in ids:
        raise ToolError("start_cursor is not in this list. Give its last next_cursor, or none.")
    start = ids.index(cursor) if cursor else 0
    end = start + min(size or _LARGEST_PAGE, _LARGEST_PAGE)
    return {
        "object": "list",
        "total": len(rows),
        "remaining": len(rows[end:]),
        "has_more": end < len(rows),
        "next_cursor": ids[end] if end < len(rows) else None,
        "results": [show(row) for row in rows[start:end]],
    }


def _lookup(context: Context, key: object, tables: Sequence[Table]) -> tuple[Table, Row] | None:
    spellings = [key]
    with suppress(ValueError):
        spellings.append(UUID(str(key).strip()))
    for table in tables:
        for row in table.select(context, among("id", spellings))[:1]:
            return table, row
    return None
