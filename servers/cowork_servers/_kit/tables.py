"""A product's table: how its rows are found, filtered, ordered and written.

Rows come with every column that the table has, so that a server also runs on a database whose
tables have more columns, or other types, than ours.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from psycopg import sql
from psycopg.types.json import Jsonb

from cowork_db import Row
from cowork_servers._kit.context import Context
from cowork_servers._kit.errors import ToolError, not_found
from cowork_servers._kit.results import to_json
from cowork_servers._kit.rows import given

Filter = sql.Composable | None
"""A condition on a row. None, which an argument that was left out gives, holds for every row."""

_COLUMNS = """SELECT attname, format_type(atttypid, NULL) AS type FROM pg_attribute
              WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""


def equal(column: str, value: object) -> Filter:
    """Texts are equal in any letter case."""
    return None if value is None else among(column, [value])


def among(column: str, values: Iterable[object] | None) -> Filter:
    if values is None:
        return None
    wanted = [str(value).strip().lower() for value in values]
    return sql.SQL("lower({}::text) = ANY({}::text[])").format(sql.Identifier(column), wanted)


def contains(columns: Iterable[str], text: str | None) -> Filter:
    """One of the columns has the text in it, in any letter case and with `е` for `ё`."""
    if not text:
        return None
    within = sql.SQL("strpos(translate(lower({}::text), 'ё', 'е'), {}) > 0")
    wanted = text.strip().lower().replace("ё", "е")
    return sql.SQL(" OR ").join(within.format(sql.Identifier(c), wanted) for c in columns)


def between(column: str, least: object, most: object) -> Filter:
    """Both ends count, and either may be None."""
    ends = [
        sql.SQL("{} {} {}").format(sql.Identifier(column), sql.SQL(sign), str(end))
        for sign, end in ((">=", least), ("<=", most))
        if end is not None
    ]
    return sql.SQL(" AND ").join(ends) if ends else None


@dataclass(frozen=True)
class Table:
    """`name` is `schema.table`. `what` is a row's name in messages, such as "order"."""

    name: str
    what: str
    key: str = "id"

    def select(self, context: Context, *filters: Filter, order: Iterable[str] = ()) -> "Selection":
        """`order` has columns, with `-` before those that descend. The key breaks ties."""
        terms = [
            sql.SQL("{} DESC NULLS LAST" if column[0] == "-" else "{}").format(
                sql.Identifier(column.removeprefix("-"))
            )
            for column in (*order, self.key)
        ]
        source = sql.SQL("FROM {} WHERE {}").format(self._identifier, _all(filters))
        return Selection(context, source, sql.SQL(", ").join(terms))

    def get(self, context: Context, key: object, *filters: Filter) -> Row:
        """The row with that key, among those that the filters leave."""
        for row in self.select(context, among(self.key, [key]), *filters)[:1]:
            return row
        known = self.select(context, *filters)[:200]
        if len(known) == 200:
            raise ToolError(f"There is no {self.what} {str(key)[:200]!r}. List or search for it.")
        raise not_found(self.what, key, (str(row[self.key]) for row in known))

    def insert(self, context: Context, values: Mapping[str, Any], **ours: Any) -> Row:
        """A None leaves the column's default. `ours` is for columns that only our schema has."""
        row = self._storable(context, given(**values), given(**ours))
        statement = sql.SQL("INSERT INTO {} ({}) VALUES ({}) RETURNING *").format(
            self._identifier, sql.SQL(", ").join(map(sql.Identifier, row)), _list(row.values())
        )
        return context.db.execute(statement).fetchall()[0]

    def update(self, context: Context, key: object, values: Mapping[str, Any], **ours: Any) -> Row:
        """Sets exactly the columns given, a None to NULL. See `given`."""
        old = self.get(context, key)
        if not (row := self._storable(context, values, ours)):
            raise ToolError(f"Give at least one field of the {self.what} to change.")
        statement = sql.SQL("UPDATE {} SET ({}) = ROW({}) WHERE {} = {} RETURNING *").format(
            self._identifier,
            sql.SQL(", ").join(map(sql.Identifier, row)),
            _list(row.values()),
            sql.Identifier(self.key),
            old[self.key],
        )
        return context.db.execute(statement).fetchall()[0]

    def delete(self, context: Context, key: object) -> Row:
        """Returns the row as it was."""
        old = self.get(context, key)
        statement = sql.SQL("DELETE FROM {} WHERE {} = {}")
        context.db.execute(
            statement.format(self._identifier, sql.Identifier(self.key), old[self.key])
        )
        return old

    def columns(self, context: Context) -> Mapping[str, str]:
        """The type of each column that the episode's database has."""
        types = context.once(_types_by_table)
        if self.name not in types:
            found = context.db.execute(_COLUMNS, [self._identifier.as_string()])
            types[self.name] = {row["attname"]: row["type"] for row in found}
        return types[self.name]

    @property
    def _identifier(self) -> sql.Composable:
        return sql.Identifier(*self.name.split("."))

    def _storable(self, context: Context, values: Mapping[str, Any], ours: Row) -> Row:
        types = self.columns(context)
        for name in values:
            if name not in types:
                raise not_found(f"{self.what} field", name, types)
        row = {**{name: value for name, value in ours.items() if name in types}, **values}
        return {name: _stored(value, types[name]) for name, value in row.items()}


class View(Table):
    """A join that is read like a table. `name` is its SELECT statement."""

    @property
    def _identifier(self) -> sql.Composable:
        return sql.SQL("({}) AS joined").format(sql.SQL(self.name))


class Selection:
    """Rows that are fetched only when sliced or iterated, so that `page_of` reads one page."""

    def __init__(self, context: Context, source: sql.Composable, order: sql.Composable) -> None:
        self._db, self._source, self._order = context.db, source, order

    def __len__(self) -> int:
        counted = self._db.execute(sql.SQL("SELECT count(*) {}").format(self._source))
        return int(counted.fetchall()[0]["count"])

    def sum(self, column: str) -> Any:
        statement = sql.SQL("SELECT coalesce(sum({}), 0) AS sum {}")
        added = self._db.execute(statement.format(sql.Identifier(column), self._source))
        return added.fetchall()[0]["sum"]

    def __iter__(self) -> Iterator[Row]:
        return iter(self[:])

    def __getitem__(self, part: slice) -> list[Row]:
        start = part.start or 0
        statement = sql.SQL("SELECT * {} ORDER BY {} OFFSET {} LIMIT {}").format(
            self._source, self._order, start, None if part.stop is None else part.stop - start
        )
        return self._db.execute(statement).fetchall()


def _all(filters: Sequence[Filter]) -> sql.Composable:
    held = [sql.SQL("({})").format(each) for each in filters if each is not None]
    return sql.SQL(" AND ").join(held) if held else sql.SQL("true")


def _list(values: Iterable[Any]) -> sql.Composable:
    return sql.SQL(", ").join(map(sql.Literal, values))


def _stored(value: Any, kind: str) -> Any:
    """As text of no type, which PostgreSQL reads as the column's or refuses as a data error."""
    if value is None or isinstance(value, bytes):
        return value
    if kind in ("json", "jsonb"):
        return Jsonb(value, to_json)
    if kind.endswith("[]") and isinstance(value, list):
        return [str(each) for each in value]
    return to_json(value) if isinstance(value, dict | list | bool) else str(value)


def _types_by_table(_: Context) -> dict[str, dict[str, str]]:
    return {}
