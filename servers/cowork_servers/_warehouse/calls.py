"""Compiles a call, with its DISTINCT, ORDER BY, FILTER, WITHIN GROUP and OVER."""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sqlglot import exp

from cowork_servers._kit import ToolError, not_found
from cowork_servers._warehouse import aggregates, dates
from cowork_servers._warehouse.aggregates import WINDOW_FUNCTIONS, Call
from cowork_servers._warehouse.parsing import require_only, unsupported, written
from cowork_servers._warehouse.scope import Level, Misplaced, Scope
from cowork_servers._warehouse.values import Kind, Value, listed, number, string

CALLS = (exp.Anonymous, exp.AnonymousAggFunc, exp.ParameterizedAgg)
_COLLECTORS = ("array_agg", "arrayagg", "listagg")
_EDGES = ("UNBOUNDED", "CURRENT ROW")


def call(node: exp.Expr, scope: Scope) -> Value:
    wrappers: dict[type[exp.Expr], exp.Expr] = {}
    for kind in (exp.Window, exp.Filter, exp.WithinGroup):
        if isinstance(node, kind):
            wrappers[kind], node = node, node.this
    if not isinstance(node, CALLS):
        raise unsupported(node.parent or node)
    name = node.name.lower()
    if wrappers or _aggregate(name, scope) or name in WINDOW_FUNCTIONS:
        return _over_rows(node, wrappers, scope)
    if name in ("arrayjoin", "unnest") and len(node.expressions) == 1:
        return _array_join(node.expressions[0], scope)
    if name == "grouping":
        return Value(f"GROUPING({listed(scope.values(node.expressions))})", Kind.INT)
    if name not in scope.dialect.functions:
        raise _unknown(node.name, scope)
    require_only(node, "this", "expressions")
    return scope.call(node.name, _arguments(node, scope))


def ordering(node: exp.Expr, key: Value) -> str:
    """One term of ORDER BY. The parser has settled where its dialect puts NULLs."""
    require_only(node, "this", "desc", "nulls_first")
    direction = "DESC" if node.args.get("desc") else "ASC"
    return f"{key} {direction} NULLS {'FIRST' if node.args.get('nulls_first') else 'LAST'}"


def _order(order: exp.Expr, scope: Scope) -> str:
    return f" ORDER BY {listed(ordering(o, scope.value(o.this)) for o in order.expressions)}"


def _aggregate(name: str, scope: Scope) -> Callable[[Call], Value] | None:
    shared = aggregates.aggregate if aggregates.is_aggregate(name) else None
    return scope.dialect.aggregates.get(name, shared)


def _unknown(name: str, scope: Scope) -> ToolError:
    names = [*scope.dialect.functions.spellings, *aggregates.SPELLINGS, *scope.dialect.aggregates]
    known = {each.lower(): each for each in names}
    close = [known[each] for each in difflib.get_close_matches(name[:200].lower(), known, n=5)]
    hint = f"The closest are: {listed(close)}." if close else "Use a more common one."
    return ToolError(f"This warehouse has no function {name[:200]}. {hint}")


def _arguments(node: exp.Expr, scope: Scope) -> list[Value]:
    given = node.expressions
    takes_unit = node.name.lower() in dates.TAKE_A_UNIT and len(given) > 2
    if takes_unit and given[0].name.lower() in dates.UNIT_NAMES:
        return [string(given[0].name), *scope.values(given[1:])]
    return scope.values(given)


def _array_join(node: exp.Expr, scope: Scope) -> Value:
    if scope.unnested is None:
        raise ToolError("arrayJoin works only in the columns and conditions of a SELECT.")
    array = scope.convert.to(Kind.ARRAY, scope.up_to(Level.ROW).value(node))
    if array.sql not in scope.unnested:
        scope.unnested[array.sql] = scope.statement.alias("array")
    return Value(f"{scope.unnested[array.sql]}.item", array.item)


def _over_rows(node: exp.Expr, wrappers: dict[type[exp.Expr], exp.Expr], scope: Scope) -> Value:
    name, window = node.name.lower(), wrappers.get(exp.Window)
    level = Level.WINDOW if window else Level.AGGREGATE
    if scope.level < level:
        raise Misplaced(
            f"{written(window or node)[:200]} cannot be used here. Filter on aggregates with "
            "HAVING and on window functions with QUALIFY, or compute it in a subquery."
        )
    scope = scope.up_to(Level(level - 1))
    use = replace(_use(node, scope), sequence=scope.sources[0].sequence if scope.sources else "")
    if clause := wrappers.get(exp.Filter):
        use = replace(use, conditions=[scope.condition(clause.expression.this).sql])
    if window:
        use = replace(use, over=_over(window, name, scope))
    if clause := wrappers.get(exp.WithinGroup):
        return _within_group(use, clause.expression, scope)
    if build := _aggregate(name, scope) or WINDOW_FUNCTIONS.get(name):
        return build(use)
    is_scalar = name in scope.dialect.functions
    raise unsupported(node.parent or node) if is_scalar else _unknown(node.name, scope)


def _use(node: exp.Expr, scope: Scope) -> Call:
    parameters: Sequence[exp.Expr] = []
    given = list(node.expressions)
    if isinstance(node, exp.ParameterizedAgg):
        parameters, given = given, list(node.args["params"])
    order = ""
    if given and isinstance(given[-1], exp.Order):
        order, given[-1] = _order(given[-1], scope), given[-1].this
    if distinct := bool(given and isinstance(given[0], exp.Distinct)):
        given[:1] = given[0].expressions
    if given and isinstance(given[0], exp.Star) and node.name.lower() in ("count", "countif"):
        del given[0]
    arguments = scope.values(given)
    return Call(node.name, scope.convert, arguments, scope.values(parameters), (), distinct, order)


def _within_group(use: Call, order: exp.Expr | None, scope: Scope) -> Value:
    name = use.name.lower()
    if order and name in _COLLECTORS and (build := _aggregate(name, scope)):
        return build(replace(use, order=_order(order, scope)))
    if not order or len(order.expressions) != 1:
        raise ToolError("WITHIN GROUP takes one key, as in WITHIN GROUP (ORDER BY x).")
    key = scope.value(order.expressions[0].this)
    within = f" WITHIN GROUP ({_order(order, scope)})"
    if name == "mode":
        return key.at(use.sql(name, *use.take(0), within=within))
    if name not in ("percentile_cont", "percentile_disc"):
        raise ToolError("WITHIN GROUP goes with percentiles, mode and functions that make a list.")
    text = use.sql(name, number(use.only), within=within)
    return key.at(text) if name == "percentile_disc" else Value(text, Kind.FLOAT)


def _over(window: exp.Expr, function: str, scope: Scope) -> str:
    parts = _window_parts(window, scope)
    text = ""
    if keys := parts.get("partition_by"):
        text += f"PARTITION BY {listed(scope.values(keys))}"
    if order := parts.get("order"):
        text += _order(order, scope)
    start, end = "UNBOUNDED PRECEDING", "CURRENT ROW" if order else "UNBOUNDED FOLLOWING"
    if frame := parts.get("spec"):
        require_only(frame, "kind", "start", "start_side", "end", "end_side")
        start, end = _bound(frame, "start", scope), _bound(frame, "end", scope)
        unit = _keyword(frame.text("kind"), "ROWS", "RANGE", "GROUPS")
        text += f" {unit} BETWEEN {start} AND {end}"
    if not {"laginframe": start, "leadinframe": end}.get(function, _EDGES[0]).startswith(_EDGES[0]):
        raise ToolError(
            "lagInFrame and leadInFrame see only the frame. Use lag or lead, or write "
            "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING."
        )
    return f" OVER ({text})"


def _window_parts(window: exp.Expr, scope: Scope) -> dict[str, Any]:
    """A window's own clauses, on top of those of the named window that it extends."""
    own = {part: content for part, content in window.args.items() if content}
    if not window.alias:
        return own
    others = dict(scope.windows)
    if (base := others.pop(window.alias.upper(), None)) is None:
        raise not_found("window", window.alias, others)
    return _window_parts(base, replace(scope, windows=others)) | own


def _bound(frame: exp.Expr, which: str, scope: Scope) -> str:
    place = frame.args.get(which) or "CURRENT ROW"
    text = _keyword(place, *_EDGES) if isinstance(place, str) else scope.value(place).sql
    if text == "CURRENT ROW":
        return text
    return f"{text} {_keyword(frame.text(f'{which}_side'), 'PRECEDING', 'FOLLOWING')}"


def _keyword(text: str, *allowed: str) -> str:
    if text.upper() not in allowed:
        raise ToolError(f"The window's frame needs {' or '.join(allowed)}.")
    return text.upper()
