"""The tools of a warehouse server."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, update_wrapper
from inspect import getdoc
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from cowork_servers._kit import MAX_FILE_BYTES, Context, Effect, Product, Shape, ToolError, choose
from cowork_servers._warehouse import namespaces, results
from cowork_servers._warehouse.catalog import bare
from cowork_servers._warehouse.statements import Runner
from cowork_servers._warehouse.store import Store
from cowork_servers._warehouse.values import listed

MAX_ROWS = 1_000
MAX_BYTES = 2**20
MAX_EXPORTED_ROWS = 200_000

_SOME = Field(min_length=1, max_length=100)
_Names = Annotated[list[str], _SOME]


class Definition(Shape):
    name: str
    definition: str


_TEXT = {"type": "string"}
_DEFINITION = {
    "type": "object",
    "required": ["name", "definition"],
    "properties": {"name": _TEXT, "definition": _TEXT},
}
_NewTable = Annotated[str | Definition, WithJsonSchema({"oneOf": [_TEXT, _DEFINITION]})]


@dataclass(frozen=True)
class _Tools:
    store: Store

    def list_databases(self, context: Context) -> list[str]:
        """List the warehouse's databases."""
        return list(self.store.catalog(context).databases)

    def list_schemas(self, context: Context, database: str) -> list[str]:
        """List the schemas of a database."""
        catalog = self.store.catalog(context)
        return catalog.databases[catalog.database(database)]

    def list_tables(self, context: Context, database: str, schema: str) -> list[dict[str, str]]:
        """List the tables of a schema by their full names, with what each holds."""
        catalog = self.store.catalog(context)
        tables = catalog.within(*catalog.schema(database, schema))
        return [{"name": str(table), **_commented(table.comment)} for table in tables]

    def describe_table(self, context: Context, table_name: str) -> dict[str, Any]:
        """Show a table's columns, with their types and meanings. Name it DATABASE.SCHEMA.TABLE."""
        table = self.store.catalog(context).table([table_name])
        columns = [{"name": c.name, "type": c.type, **_commented(c.comment)} for c in table.columns]
        return {"name": str(table), **_commented(table.comment), "columns": columns}

    def read_query(self, context: Context, query: str) -> dict[str, Any]:
        """Run one SELECT, SHOW or DESCRIBE in {dialect} SQL. Returns up to 1,000 rows.

        Name tables DATABASE.SCHEMA.TABLE. Names work in any letter case, and come back in upper
        case. {notes}
        """
        result = Runner(self.store, context).read(query, MAX_ROWS, MAX_BYTES)
        data = results.as_data(result)
        if result.truncated:
            data["hint"] = (
                f"A result stops at {MAX_ROWS:,} rows or {MAX_BYTES:,} bytes. Aggregate in SQL, "
                "or page with ORDER BY, LIMIT and OFFSET."
                + " export_query_to_csv saves more."
                * self.store.exports
            )
        return data

    def export_query_to_csv(self, context: Context, query: str, file_path: str) -> dict[str, Any]:
        """Save a SELECT's result, up to 200,000 rows, as a UTF-8 CSV file in the workspace.

        The first line names the columns. A file that is already there is overwritten.
        """
        name = context.workspace.name(file_path)
        result = Runner(self.store, context).read(query, MAX_EXPORTED_ROWS, MAX_FILE_BYTES)
        if result.truncated:
            raise ToolError(
                f"Nothing was written: an export holds {MAX_EXPORTED_ROWS:,} rows and "
                f"{MAX_FILE_BYTES:,} bytes at most. Select less, or export it in parts."
            )
        context.workspace.write(file_path, results.as_csv(result))
        return {"file_path": name, "columns": result.columns, "row_count": len(result.rows)}

    def append_insight(self, context: Context, insight: str) -> dict[str, list[str]]:
        """Add a finding to the analysis memo. Returns the memo so far."""
        if not insight.strip():
            raise ToolError("The insight is empty. Say what you found.")
        store = self.store.schema
        context.db.execute(
            "INSERT INTO warehouse.insights (store, insight) VALUES (%s, %s)", [store, insight]
        )
        memo = context.db.execute(
            "SELECT insight FROM warehouse.insights WHERE store = %s ORDER BY id", [store]
        )
        return {"memo": [each["insight"] for each in memo]}

    def write_query(self, context: Context, query: str) -> str:
        """Run one {writes}."""
        return Runner(self.store, context).write(query)

    def create_table(self, context: Context, query: str) -> str:
        """Run one CREATE TABLE DATABASE.SCHEMA.TABLE, with {dialect} column types or AS SELECT."""
        return Runner(self.store, context).create([query])

    def create_tables(
        self,
        context: Context,
        database: str,
        schema: str,
        tables: Annotated[list[_NewTable], _SOME],
    ) -> str:
        """Create tables in a schema: all of them, or none.

        Each is a CREATE TABLE statement, or a name and a definition like "{columns}".
        """
        home = self.store.catalog(context).schema(database, schema)
        return Runner(self.store, context).create([_statement(each) for each in tables], home)

    def create_databases(self, context: Context, databases: _Names) -> str:
        """Create empty databases."""
        catalog = self.store.catalog(context)
        names = _new_names("database", databases, list(catalog.databases))
        for name in names:
            namespaces.declare(context.db, catalog, name)
        return f"Created: {listed(names)}."

    def create_schemas(self, context: Context, database: str, schemas: _Names) -> str:
        """Create empty schemas in a database."""
        catalog = self.store.catalog(context)
        database = catalog.database(database)
        names = _new_names("schema", schemas, catalog.databases[database])
        for name in names:
            namespaces.declare(context.db, catalog, database, name)
        return f"Created in {database}: {listed(names)}."

    def drop_databases(self, context: Context, databases: _Names) -> str:
        """Delete databases, with every schema and table in them. This cannot be undone."""
        catalog = self.store.catalog(context)
        names = sorted({catalog.database(name) for name in databases})
        namespaces.drop_databases(context.db, catalog, names)
        return f"Dropped: {listed(names)}."

    def drop_schemas(self, context: Context, database: str, schemas: _Names) -> str:
        """Delete schemas of a database, with every table in them. This cannot be undone."""
        catalog = self.store.catalog(context)
        database = catalog.database(database)
        names = sorted({catalog.schema(database, name)[1] for name in schemas})
        namespaces.drop_schemas(context.db, catalog, database, names)
        return f"Dropped from {database}: {listed(names)}."

    def drop_tables(self, context: Context, database: str, schema: str, tables: _Names) -> str:
        """Delete tables of a schema. This cannot be undone."""
        catalog = self.store.catalog(context)
        home = catalog.schema(database, schema)
        held, prefix = {table.name: table for table in catalog.within(*home)}, ".".join(home)
        names = {choose("table", bare(name).removeprefix(f"{prefix}."), held) for name in tables}
        namespaces.drop_tables(context.db, catalog, [held[name] for name in sorted(names)])
        return f"Dropped from {prefix}: {listed(sorted(names))}."


def product(name: str, store: Store) -> Product:
    tools, served = _Tools(store), Product(name, database=True)
    effects: dict[Effect, Sequence[Callable[..., object]]] = {
        Effect.READS: (
            *(tools.list_databases, tools.list_schemas, tools.list_tables),
            *(tools.describe_table, tools.read_query),
        ),
        Effect.ADDS: (
            *(tools.append_insight, tools.create_databases, tools.create_schemas),
            *(tools.create_table, tools.create_tables),
        ),
        Effect.CHANGES: (
            *([tools.export_query_to_csv] if store.exports else []),
            tools.write_query,
            *(tools.drop_databases, tools.drop_schemas, tools.drop_tables),
        ),
    }
    for effect, functions in effects.items():
        for function in functions:
            worded = update_wrapper(partial(function), function)
            worded.__doc__ = (getdoc(function) or "").format_map(store.dialect.wording)
            served.tool(effect)(worded)
    return served


def _commented(comment: str) -> dict[str, str]:
    return {"comment": comment} if comment else {}


def _new_names(what: str, given: list[str], existing: list[str]) -> list[str]:
    names = list(dict.fromkeys(namespaces.new_name(what, name) for name in given))
    if taken := [name for name in names if name in existing]:
        raise ToolError(f"The {what} {taken[0]} already exists. Leave it out, or use another name.")
    return names


def _statement(table: str | Definition) -> str:
    if isinstance(table, str):
        return table
    definition = table.definition.strip()
    if re.match(r"CREATE\s", definition, re.IGNORECASE):
        return definition
    if not re.match(r"\(|AS\s|ENGINE\s*=", definition, re.IGNORECASE):
        definition = f"({definition})"
    return f'CREATE TABLE "{bare(table.name)}" {definition}'
