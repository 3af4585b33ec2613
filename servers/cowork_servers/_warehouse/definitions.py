"""Compiles CREATE TABLE."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlglot import exp

from cowork_servers._kit import ToolError
from cowork_servers._warehouse import datatypes
from cowork_servers._warehouse.catalog import SEPARATOR, Catalog, bare
from cowork_servers._warehouse.execution import distinct_names
from cowork_servers._warehouse.namespaces import MAX_NAME_BYTES, new_name
from cowork_servers._warehouse.parsing import require_only, unsupported
from cowork_servers._warehouse.scope import Scope
from cowork_servers._warehouse.sources import name_of
from cowork_servers._warehouse.values import Value, listed, quoted, shown, string

# What shapes only how rows are stored. Neither dialect holds a primary key to be unique.
_PHYSICAL = (
    exp.ClusterProperty,
    exp.CompressColumnConstraint,
    exp.EngineProperty,
    exp.IndexColumnConstraint,
    exp.OnCluster,
    exp.Order,
    exp.PartitionedByProperty,
    exp.PrimaryKey,
    exp.PrimaryKeyColumnConstraint,
    exp.SettingsProperty,
    exp.TransientProperty,
)


@dataclass(frozen=True)
class _Column:
    name: str
    model: Value
    definition: str
    comment: str = ""


def place(node: exp.Expr, catalog: Catalog, home: Sequence[str] = ()) -> tuple[str, str, str]:
    """The database, schema and name of the table to create. `home` is where it must go."""
    if not isinstance(node, exp.Create) or node.kind != "TABLE":
        raise ToolError(
            "Expected CREATE TABLE db.schema.name (column Type, ...) or CREATE TABLE "
            "db.schema.name AS SELECT ... Views and other objects cannot be created."
        )
    if node.args.get("replace"):
        raise ToolError("A table is never replaced in one step. Drop it first, then create it.")
    target = node.this.this if isinstance(node.this, exp.Schema) else node.this
    *path, name = bare(".".join(name_of(target))).split(".")
    if home:
        if path not in ([], [home[0]], [home[1]], list(home)):
            raise ToolError(f"The table must go in {'.'.join(home)}, not in {'.'.join(path)}.")
        path = list(home)
    elif len(path) == 1:
        path.append("PUBLIC")
    if len(path) != 2:
        raise ToolError(f"Give the table's full name: DATABASE.SCHEMA.{name[:200]}.")
    database = catalog.database(path[0])
    schema = "PUBLIC" if path[1] == "PUBLIC" else catalog.schema(database, path[1])[1]
    full = database, schema, new_name("table", name)
    if len(SEPARATOR.join(full).encode()) > MAX_NAME_BYTES:
        raise ToolError(f"A table's full name may have {MAX_NAME_BYTES - 2} bytes. Shorten it.")
    return full


def creation(node: exp.Expr, table: str, scope: Scope) -> list[str]:
    """The statements that create `table`, describe it and fill it."""
    require_only(node, "this", "kind", "expression", "exists", "properties")
    declared = node.this.expressions if isinstance(node.this, exp.Schema) else []
    columns = [_declared(each, scope) for each in declared if not isinstance(each, _PHYSICAL)]
    filling = []
    if source := node.expression:
        if isinstance(source, exp.Table):
            source = exp.select("*").from_(source.copy()).limit(0)
        query = scope.query(source).under(scope.statement.alias("rows"))
        values = [shown(field.value) for field in query.fields]
        columns = columns or [
            _Column(name, value, value.postgres)
            for name, value in zip(distinct_names(query), values, strict=True)
        ]
        if len(columns) != len(values):
            raise ToolError(f"The table has {len(columns)} columns, and the SELECT {len(values)}.")
        cells = map(scope.convert.like, (column.model for column in columns), values)
        filling.append(f"INSERT INTO {table} SELECT {listed(cells)} FROM {query.sql}")
    if not columns:
        raise ToolError("Give the table columns, as in (ID Int, NAME String), or AS SELECT.")
    for column in columns:
        if len(column.name.encode()) > MAX_NAME_BYTES:
            raise ToolError(f"{column.name[:200]} is too long for a column. Give it a short alias.")
    return [
        f"CREATE TABLE {table} ({listed(f'{quoted(c.name)} {c.definition}' for c in columns)})",
        *(_comment(f"TABLE {table}", text) for text in _table_comments(node)),
        *(_comment(f"COLUMN {table}.{quoted(c.name)}", c.comment) for c in columns if c.comment),
        *filling,
    ]


def _declared(node: exp.Expr, scope: Scope) -> _Column:
    if not isinstance(node, exp.ColumnDef) or node.kind is None:
        raise unsupported(node)
    model, definition, comment = datatypes.model(node.kind), datatypes.column_type(node.kind), ""
    for constraint in node.constraints:
        match rule := constraint.args.get("kind"):
            case exp.DefaultColumnConstraint():
                definition += f" DEFAULT {scope.convert.like(model, scope.value(rule.this))}"
            case exp.NotNullColumnConstraint():
                definition += " NULL" if rule.args.get("allow_null") else " NOT NULL"
            case exp.CommentColumnConstraint():
                comment = rule.name
            case _ if not isinstance(rule, _PHYSICAL):
                raise unsupported(constraint)
    return _Column(node.name.upper(), model, definition, comment)


def _table_comments(node: exp.Expr) -> list[str]:
    properties = node.args["properties"].expressions if node.args.get("properties") else []
    for each in properties:
        if not isinstance(each, (*_PHYSICAL, exp.SchemaCommentProperty)):
            raise unsupported(each)
    return [each.name for each in properties if isinstance(each, exp.SchemaCommentProperty)]


def _comment(target: str, text: str) -> str:
    return f"COMMENT ON {target} IS {string(text).sql.removesuffix('::text')}"
