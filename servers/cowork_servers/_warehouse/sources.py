"""Compiles a FROM clause: tables, subqueries, table functions and joins."""

from collections.abc import Sequence
from dataclasses import replace

from sqlglot import exp

from cowork_servers._kit import ToolError
from cowork_servers._warehouse import system
from cowork_servers._warehouse.calls import CALLS
from cowork_servers._warehouse.catalog import Table
from cowork_servers._warehouse.functions import compare, library
from cowork_servers._warehouse.parsing import require_only, unsupported, written
from cowork_servers._warehouse.scope import Field, Relation, Scope, Source, pick
from cowork_servers._warehouse.values import MOMENTS, Kind, Value, listed, number


def name_of(node: exp.Expr) -> list[str]:
    """The parts of a table's name."""
    if not isinstance(node, exp.Table) or not isinstance(node.this, exp.Identifier | exp.Dot):
        raise ToolError(f"Expected the name of a table, not `{written(node)[:200]}`.")
    return [part.name for part in node.parts]


def stored(table: Table, alias: str, scope: Scope) -> tuple[str, Source]:
    """One of the warehouse's tables as an item of FROM."""
    own = scope.statement.alias(alias or table.name)
    fields = [Field(c.name, c.value.at(f"{own}.{c.value}")) for c in table.columns]
    label = f"{alias} ({table})" if alias else str(table)
    return f"{table.sql} AS {own}", Source(alias or table.name, label, fields)


def renamed(relation: Relation, node: exp.Expr) -> Relation:
    """With the names that follow its alias, as in `t(a, b)`."""
    names = node.alias_column_names
    if len(names) > len(relation.fields):
        raise ToolError(f"{node.alias} names more columns than it has.")
    fields = [Field(name, each.value) for name, each in zip(names, relation.fields, strict=False)]
    return replace(relation, fields=[*fields, *relation.fields[len(names) :]])


def from_clause(first: exp.Expr, joins: Sequence[exp.Expr], scope: Scope) -> tuple[str, Scope]:
    """Its SQL, and `scope` with its tables added."""
    text, source = _item(first, scope)
    scope = replace(scope, sources=[*scope.sources, source])
    for join in [*(first.args.get("joins") or ()), *joins]:
        joined, scope = (_array_join if join.text("kind") == "ARRAY" else _join)(join, scope)
        text += joined
    return text, scope


def _item(node: exp.Expr, scope: Scope) -> tuple[str, Source]:
    if isinstance(node, exp.Final):
        return _item(node.this, scope)
    name = node.alias
    if isinstance(node, exp.Table) and not isinstance(node.this, CALLS):
        require_only(node, "this", "db", "catalog", "alias", "joins")
        parts, catalog = name_of(node), scope.statement.catalog
        relation = scope.tables.get(".".join(parts).upper()) or system.system_table(parts, catalog)
        if relation is None:
            table = catalog.table(parts)
            text, source = stored(table, name, scope)
            return text, replace(source, fields=renamed(Relation("", source.fields), node).fields)
        name = name or parts[-1]
    else:
        relation = _derived(node, scope)
    return _aliased(renamed(relation, node), name, scope)


def _aliased(relation: Relation, name: str, scope: Scope) -> tuple[str, Source]:
    alias, sequence = scope.statement.alias(name), ""
    if relation.is_ordered:
        rows = relation.under("ordered")
        numbered = f'(SELECT *, row_number() OVER () AS "#" FROM {rows.sql})'
        relation, sequence = Relation(numbered, relation.fields), f'{alias}."#"'
    relation = relation.under(alias)
    return relation.sql, Source(name, name or "The subquery", relation.fields, sequence)


def _derived(node: exp.Expr, scope: Scope) -> Relation:
    match node:
        case exp.Subquery() | exp.Values():
            return replace(scope, sources=(), merged=(), aliases={}).query(node)
        case exp.Lateral(this=exp.Subquery()):
            query = scope.query(node.this)
            return Relation(f"LATERAL {query.sql}", query.fields)
        case exp.Unnest(expressions=[array]):
            require_only(node, "expressions", "alias")
            return _unnested(scope.value(array), node.alias or "unnest", scope)
        case exp.Table():
            require_only(node, "this", "alias", "joins")
            return _generated(node, scope)
    raise unsupported(node)


def _unnested(array: Value, name: str, scope: Scope) -> Relation:
    array = scope.convert.to(Kind.ARRAY, array)
    return Relation(f"unnest({array})", [Field(name, Value("", array.item))])


def _generated(node: exp.Table, scope: Scope) -> Relation:
    function, arguments = node.this.name.lower(), scope.values(node.this.expressions)
    if function == "numbers" and len(arguments) in (1, 2):
        start, count = ["0", *(f"{number(each)}::bigint" for each in arguments)][-2:]
        series = f"(SELECT generate_series({start}, {start} + {count} - 1))"
        return Relation(series, [Field("number", Value("", Kind.INT))])
    if function == "generate_series" and len(arguments) in (2, 3):
        kinds = [Kind.INT] * 3
        if arguments[0].kind in (*MOMENTS, Kind.TEXT):
            kinds = [Kind.DATETIME, Kind.DATETIME, Kind.INTERVAL]
        series = (
            f"LATERAL (SELECT generate_series({listed(map(scope.convert.to, kinds, arguments))}))"
        )
        return Relation(series, [Field(node.alias or function, Value("", kinds[0]))])
    raise ToolError(
        f"This warehouse cannot read from `{written(node)[:200]}`. Besides its tables it has "
        "numbers(count), numbers(start, count) and generate_series(first, last, step)."
    )


def _array_join(join: exp.Expr, scope: Scope) -> tuple[str, Scope]:
    require_only(join, "this", "kind", "side")
    node = join.this
    array = node.this if isinstance(node, exp.Alias) else node
    if isinstance(array, exp.Table):
        array = exp.column(array.name, array.db or None)
    items = _unnested(scope.value(array), node.alias_or_name, scope)
    items = items.under(scope.statement.alias("array"))
    text = f" {'LEFT ' * bool(join.text('side'))}JOIN {items.sql} ON true"
    if not node.alias:
        return text, replace(scope, merged=[*items.fields, *scope.merged])
    return text, replace(scope, sources=[*scope.sources, Source("", "ARRAY JOIN", items.fields)])


def _join(join: exp.Expr, left: Scope) -> tuple[str, Scope]:
    require_only(join, "this", "side", "kind", "on", "using", "global_")
    side, kind = join.text("side").upper(), join.text("kind").upper()
    if {side, kind} - {"", "LEFT", "RIGHT", "FULL", "INNER", "OUTER", "CROSS", "ALL"}:
        raise ToolError(
            f"This warehouse has no {kind} JOIN. Use an INNER, LEFT, RIGHT, FULL or CROSS JOIN, "
            "IN or EXISTS, or LIMIT 1 BY in a subquery."
        )
    side = side if side in ("LEFT", "RIGHT", "FULL") else "INNER"
    text, source = _item(join.this, left)
    scope = replace(left, sources=[*left.sources, source])
    tests = [scope.condition(on)] if (on := join.args.get("on")) else []
    for key in join.args.get("using") or ():
        ours, theirs = left.column(key.name), pick(source.fields, key.name)
        if ours is None or theirs is None:
            raise scope.unknown(f"{key.name} on both sides of USING")
        tests.append(compare("=", scope.convert, ours, theirs.value))
        both = library.call("coalesce", scope.convert, [ours, theirs.value])
        merged = Field(theirs.name, {"RIGHT": theirs.value, "FULL": both}.get(side, ours))
        scope = replace(scope, merged=[merged, *scope.merged])
    if not tests and kind != "CROSS":
        raise ToolError("A JOIN needs ON or USING. For every pair of rows, write CROSS JOIN.")
    return f" {side} JOIN {text} ON {' AND '.join(map(str, tests)) or 'true'}", scope
