"""Compiles the statements that change rows."""

from dataclasses import replace

from sqlglot import exp

from cowork_servers._kit import ToolError
from cowork_servers._warehouse.catalog import Column, Table
from cowork_servers._warehouse.parsing import require_only, unsupported
from cowork_servers._warehouse.queries import with_clause
from cowork_servers._warehouse.scope import Scope
from cowork_servers._warehouse.sources import from_clause, name_of, stored
from cowork_servers._warehouse.values import Value, listed, quoted


def change(node: exp.Expr, scope: Scope) -> tuple[str, str] | None:
    """The SQL of an INSERT, UPDATE or DELETE, and what it does to rows. None for any other."""
    prefix, scope = with_clause(node, scope)
    target = node.this
    if isinstance(node, exp.Alter):
        require_only(node, "this", "kind", "actions", "cluster", "options")
        if len(node.actions) != 1:
            return None
        node = node.actions[0]
    match node:
        case exp.Insert():
            return prefix + _insert(node, scope), "inserted"
        case exp.Update():
            return prefix + _update(node, target, scope), "updated"
        case exp.Delete():
            return prefix + _delete(node, target, scope), "deleted"
    return None


def _table(node: exp.Expr | None, scope: Scope) -> Table:
    if node is None:
        raise ToolError("Name the table, as in DELETE FROM db.schema.table WHERE ...")
    require_only(node, "this", "db", "catalog", "alias")
    return scope.statement.catalog.table(name_of(node))


def _fitted(column: Column, value: Value, scope: Scope) -> str:
    return scope.convert.like(column.value, value).sql


def _assigned(column: Column, node: exp.Expr, scope: Scope) -> str:
    is_default = isinstance(node, exp.Var | exp.Column) and node.sql().upper() == "DEFAULT"
    return "DEFAULT" if is_default else _fitted(column, scope.value(node), scope)


def _insert(node: exp.Insert, scope: Scope) -> str:
    require_only(node, "this", "expression", "with_", "settings")
    named = node.this.expressions if isinstance(node.this, exp.Schema) else []
    table = _table(node.this.this if isinstance(node.this, exp.Schema) else node.this, scope)
    columns = [table.column(each.name) for each in named] or table.columns
    source = node.expression
    if source is None:
        raise ToolError("INSERT needs VALUES (...) or a SELECT.")

    def require_width(count: int) -> None:
        if count != len(columns):
            names = listed(column.name for column in columns)
            raise ToolError(f"Each row needs {len(columns)} values, not {count}: {names}.")

    head = f"INSERT INTO {table.sql} ({listed(quoted(column.name) for column in columns)})"
    if isinstance(source, exp.Values):
        rows = []
        for row in source.expressions:
            require_width(len(row.expressions))
            pairs = zip(columns, row.expressions, strict=True)
            rows.append(f"({listed(_assigned(column, cell, scope) for column, cell in pairs)})")
        return f"{head} VALUES {listed(rows)}"
    query = scope.query(source).under(scope.statement.alias("rows"))
    require_width(len(query.fields))
    cells = [_fitted(c, f.value, scope) for c, f in zip(columns, query.fields, strict=True)]
    return f"{head} SELECT {listed(cells)} FROM {query.sql}"


def _target(node: exp.Expr, scope: Scope) -> tuple[Table, str, Scope]:
    table = _table(node, scope)
    text, source = stored(table, node.alias, scope)
    return table, text, replace(scope, sources=[source])


def _where(node: exp.Expr, scope: Scope) -> str:
    where = node.args.get("where")
    return f" WHERE {scope.condition(where.this)}" if where else ""


def _update(node: exp.Update, target: exp.Expr, scope: Scope) -> str:
    require_only(node, "this", "expressions", "from_", "where", "with_")
    table, text, scope = _target(target, scope)
    others = ""
    if clause := node.args.get("from_"):
        tables, scope = from_clause(clause.this, (), scope)
        others = f" FROM {tables}"
    assignments = []
    for each in node.expressions:
        if not isinstance(each, exp.EQ) or not isinstance(each.this, exp.Column):
            raise unsupported(each)
        column = table.column(each.this.name)
        assignments.append(f"{quoted(column.name)} = {_assigned(column, each.expression, scope)}")
    if not assignments:
        raise ToolError("UPDATE needs SET column = value.")
    return f"UPDATE {text} SET {listed(assignments)}{others}{_where(node, scope)}"


def _delete(node: exp.Delete, target: exp.Expr, scope: Scope) -> str:
    require_only(node, "this", "where", "with_", "cluster")
    _, text, scope = _target(target, scope)
    return f"DELETE FROM {text}{_where(node, scope)}"
