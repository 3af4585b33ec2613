"""Compiles a query: WITH, UNION and its kin, and VALUES around the SELECTs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlglot import exp

from cowork_servers._kit import ToolError
from cowork_servers._warehouse.parsing import require_only, unsupported
from cowork_servers._warehouse.scope import Field, Relation, Scope, Source
from cowork_servers._warehouse.selects import IGNORED, TAIL, Tail, select
from cowork_servers._warehouse.sources import renamed
from cowork_servers._warehouse.values import Value, common, listed


def query(node: exp.Expr, outer: Scope) -> Relation:
    """Its SQL is in brackets."""
    prefix, scope = with_clause(node, outer.inner())
    match node:
        case exp.Select():
            relation = select(node, scope)
        case exp.SetOperation():
            relation = _set_operation(node, scope)
        case exp.Subquery():
            require_only(node, "this", "alias", "with_", *TAIL, *IGNORED)
            relation = _with_tail(scope.query(node.this), node, scope)
        case exp.Values():
            relation = _values(node, scope)
        case _:
            raise unsupported(node)
    scope.statement.spend(relation.sql)
    return replace(relation, sql=f"({prefix}{relation.sql})") if prefix else relation


def with_clause(node: exp.Expr, scope: Scope) -> tuple[str, Scope]:
    """The text of a statement's WITH clause, and `scope` with the names that it gives."""
    clause = node.args.get("with_")
    if not clause:
        return "", scope
    require_only(clause, "expressions", "recursive")
    macros = {each.alias: each.this for each in clause.expressions if each.args.get("scalar")}
    scope, definitions = replace(scope, macros={**scope.macros, **macros}), []
    for each in clause.expressions:
        if each.args.get("scalar"):
            continue
        name = scope.statement.alias(each.alias)
        if clause.args.get("recursive") and isinstance(each.this, exp.Union):
            relation = _recursive(each, name, scope)
        else:
            relation = renamed(scope.query(each.this), each)
        definitions.append(f"{name} AS {relation.sql}")
        scope = _knowing(scope, each.alias, replace(relation, sql=name))
    return f"WITH RECURSIVE {listed(definitions)} " if definitions else "", scope


def _knowing(scope: Scope, name: str, table: Relation) -> Scope:
    return replace(scope, tables={**scope.tables, name.upper(): table})


def _recursive(definition: exp.Expr, name: str, scope: Scope) -> Relation:
    union = definition.this
    require_only(union, "this", "expression", "distinct")
    seed = renamed(scope.query(union.this), definition)
    step = _knowing(scope, definition.alias, Relation(name, seed.fields)).query(union.expression)
    return _combined(union, seed, step, scope, lambda v: f"{v}::{v.postgres}")


def _set_operation(node: exp.SetOperation, scope: Scope) -> Relation:
    """ORDER BY and LIMIT after the last SELECT are its own in ClickHouse, and the whole's in SQL.

    They are taken as its own if an earlier SELECT has some too. Otherwise they are the whole's, and
    a LIMIT that both readings allow is refused.
    """
    *earlier, last = _branches(node)
    if not _has_tail(last) or any(isinstance(e, exp.Select) and _has_tail(e) for e in earlier):
        return _with_tail(_branch(node, None, scope), node, scope)
    if last.args.get("limit") and not node.args.get("distinct") and isinstance(last, exp.Select):
        raise ToolError(
            "A LIMIT after UNION ALL is ambiguous. To limit the whole, write SELECT * FROM "
            "(... UNION ALL ...) LIMIT n. To limit the last SELECT alone, put it in brackets."
        )
    return _with_tail(_branch(node, last, scope), last, scope)


def _has_tail(node: exp.Expr) -> bool:
    return any(node.args.get(part) for part in TAIL)


def _branches(node: exp.Expr) -> list[exp.Expr]:
    if isinstance(node, exp.SetOperation):
        return [*_branches(node.this), *_branches(node.expression)]
    return [node]


def _branch(node: exp.Expr, tailless: exp.Expr | None, scope: Scope) -> Relation:
    if isinstance(node, exp.SetOperation):
        require_only(node, "this", "expression", "distinct", "with_", *TAIL, *IGNORED)
        left, right = (_branch(each, tailless, scope) for each in (node.this, node.expression))
        return _combined(node, left, right, scope)
    if node is tailless:
        node = node.copy()
        for part in TAIL:
            node.set(part, None)
    return scope.query(node)


def _combined(
    node: exp.Expr,
    left: Relation,
    right: Relation,
    scope: Scope,
    text: Callable[[Value], str] = str,
) -> Relation:
    if len(left.fields) != len(right.fields):
        raise ToolError(
            f"Each side of {node.key.upper()} must select as many columns as the other."
        )
    sides = [side.under(scope.statement.alias("side")) for side in (left, right)]
    models = _models([[field.value for field in side.fields] for side in sides])
    selects = []
    for side in sides:
        columns = map(scope.convert.like, models, (field.value for field in side.fields))
        selects.append(f"SELECT {listed(map(text, columns))} FROM {side.sql}")
    operator = f" {node.key.upper()} {'' if node.args.get('distinct') else 'ALL '}"
    fields = [Field(field.name, model) for field, model in zip(left.fields, models, strict=True)]
    return Relation(f"({operator.join(selects)})", fields)


def _models(rows: Sequence[Sequence[Value]]) -> list[Value]:
    return [common(column) for column in zip(*rows, strict=True)]


def _with_tail(relation: Relation, node: exp.Expr, scope: Scope) -> Relation:
    if not _has_tail(node):
        return relation
    rows = relation.under(scope.statement.alias("rows"))
    scope = replace(scope, sources=[Source("", "The result", rows.fields)])
    return Tail(node, rows.fields, scope).around(f"FROM {rows.sql}")


def _values(node: exp.Values, scope: Scope) -> Relation:
    require_only(node, "expressions", "alias")
    rows = [scope.values(each.expressions) for each in node.expressions]
    if len({len(row) for row in rows}) != 1:
        raise ToolError("Every row of VALUES must have the same number of values.")
    models = _models(rows)
    texts = [f"({listed(map(scope.convert.like, models, row))})" for row in rows]
    fields = [Field(f"c{n}", model) for n, model in enumerate(models, 1)]
    return Relation(f"(VALUES {listed(texts)})", fields)
