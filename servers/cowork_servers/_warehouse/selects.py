"""Compiles one SELECT."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from cowork_servers._kit import ToolError
from cowork_servers._warehouse.calls import ordering
from cowork_servers._warehouse.parsing import require_only, written
from cowork_servers._warehouse.scope import Field, Level, Misplaced, Relation, Scope, pick
from cowork_servers._warehouse.sources import from_clause
from cowork_servers._warehouse.values import Kind, Value, listed

IGNORED = ("settings", "format")
TAIL = ("order", "limit", "offset")
_CLAUSES = (
    *("expressions", "distinct", "with_", "from_", "joins", "prewhere", "where", "group"),
    *("having", "windows", "qualify"),
)


def select(node: exp.Select, scope: Scope) -> Relation:
    require_only(node, *_CLAUSES, *TAIL, *IGNORED)
    scope = replace(
        scope,
        aliases={alias.alias: alias.this for alias in _aliases(node)},
        windows={window.name.upper(): window for window in node.args.get("windows") or ()},
    )
    tables = "(SELECT) AS nothing"
    if source := node.args.get("from_"):
        tables, scope = from_clause(source.this, node.args.get("joins") or (), scope)
    unnested: dict[str, str] = {}
    scope = replace(scope, unnested=unnested, level=Level.WINDOW)
    fields = [field for each in node.expressions for field in _fields(each, scope)]
    if not fields:
        raise ToolError("The SELECT has no columns. Name some, or put FROM after the *.")
    filters = _filters(node, fields, scope)
    tail = Tail(node, fields, scope)
    distinct = node.args.get("distinct")
    if distinct and (on := distinct.args.get("on")):
        distinct = None
        tail.keep_first(on.expressions or [on])
    if qualify := node.args.get("qualify"):
        tail.keep_where(scope.condition(qualify.this))
    for array, alias in unnested.items():
        tables += f" CROSS JOIN unnest({array}) AS {alias}(item)"
    return tail.around(f"FROM {tables}{filters}", distinct=bool(distinct))


def _aliases(node: exp.Select) -> Iterator[exp.Alias]:
    """ClickHouse lets any part of a SELECT use an alias that any other part gives."""
    for part in node.iter_expressions():
        if not isinstance(part, exp.With | exp.From | exp.Join):
            for each in part.walk(prune=lambda inner: isinstance(inner, exp.Query)):
                if isinstance(each, exp.Alias):
                    yield each


def _fields(node: exp.Expr, scope: Scope) -> list[Field]:
    if isinstance(node, exp.Star):
        return _star(node, _everything(scope))
    if isinstance(node, exp.Column) and isinstance(node.this, exp.Star):
        if not (source := scope.source(node.table)):
            raise scope.unknown(written(node))
        return _star(node.this, source.fields)
    value = scope.value(node)
    name = node.alias_or_name if isinstance(node, exp.Alias | exp.Column) else written(node)
    return [Field(name, value)]


def _everything(scope: Scope) -> list[Field]:
    """A column that USING joined is there once."""
    fields: list[Field] = []
    for each in (field for source in scope.sources for field in source.fields):
        merged = pick(scope.merged, each.name)
        if merged is None or merged not in fields:
            fields.append(merged or each)
    return fields


def _star(star: exp.Star, fields: Sequence[Field]) -> list[Field]:
    require_only(star, "except_")
    excluded = {each.name.upper() for each in star.args.get("except_") or ()}
    return [each for each in fields if each.name.upper() not in excluded]


def _filters(node: exp.Select, fields: Sequence[Field], scope: Scope) -> str:
    rows, text = scope.up_to(Level.ROW), ""
    clauses = [clause for part in ("prewhere", "where") if (clause := node.args.get(part))]
    if clauses:
        text += f" WHERE {' AND '.join(rows.condition(each.this).sql for each in clauses)}"
    if group := node.args.get("group"):
        text += f" GROUP BY {_grouping(group, node, fields, rows) or '()'}"
    if having := node.args.get("having"):
        text += f" HAVING {_after_grouping(scope.up_to(Level.AGGREGATE)).condition(having.this)}"
    return text


def _after_grouping(scope: Scope) -> Scope:
    """Here `total` in any letter case is the alias of sum(TOTAL), since the column is gone."""
    columns = [field.name for source in scope.sources for field in source.fields]
    spellings = {
        spelling: node
        for alias, node in scope.aliases.items()
        for spelling in (alias.upper(), alias.lower())
        if alias.upper() in columns and not _is_per_row(node, scope)
    }
    return replace(scope, aliases={**spellings, **scope.aliases})


def _is_per_row(node: exp.Expr, scope: Scope) -> bool:
    try:
        _fields(node, scope.up_to(Level.ROW))
    except Misplaced:
        return False
    return True


def _grouping(group: exp.Expr, node: exp.Select, fields: Sequence[Field], scope: Scope) -> str:
    require_only(group, "expressions", "all", "rollup", "cube", "grouping_sets")

    def term(each: exp.Expr) -> str:
        if isinstance(each, exp.Rollup | exp.Cube | exp.GroupingSets):
            word = "GROUPING SETS" if isinstance(each, exp.GroupingSets) else each.key.upper()
            return f"{word} ({listed(map(term, each.expressions or group.expressions))})"
        if isinstance(each, exp.Tuple):
            return f"({listed(map(term, each.expressions))})"
        return _typed(_by_position(each, fields) or scope.value(each))

    if group.args.get("all"):
        plain = [each for each in node.expressions if _is_per_row(each, scope)]
        return listed(_typed(field.value) for each in plain for field in _fields(each, scope))
    sets = [s for part in ("rollup", "cube", "grouping_sets") for s in group.args.get(part) or ()]
    absorbed = any(not each.expressions for each in sets)
    return listed(map(term, sets if absorbed else [*group.expressions, *sets]))


def _by_position(node: exp.Expr, fields: Sequence[Field]) -> Value | None:
    if not (isinstance(node, exp.Literal) and node.is_number and node.name.isdecimal()):
        return None
    if len(node.name) > 4 or not 1 <= int(node.name) <= len(fields):
        raise ToolError(f"There is no column number {node.name[:20]}. They are 1 to {len(fields)}.")
    return fields[int(node.name) - 1].value


def _typed(value: Value) -> str:
    """With a cast if it is a constant, which GROUP BY would read as a position."""
    is_bare = value.sql.strip("(- )").replace(".", "").isalnum()
    return f"{value}::{value.postgres}" if is_bare else value.sql


class Tail:
    """What happens to rows once they are computed: QUALIFY, ORDER BY, LIMIT BY and LIMIT.

    Its keys are computed beside the visible columns, and one query on top drops them again.
    """

    def __init__(self, node: exp.Expr, fields: Sequence[Field], scope: Scope) -> None:
        self._fields, self._scope = fields, _after_grouping(scope)
        self._columns = [field.value for field in fields]
        self._kept = "true"
        self._groups: list[str] = []
        self._per_group = ("0", "1")
        self._order = [term for each in _terms(node) for term in self._ordering(each)]
        limit, offset = node.args.get("limit"), node.args.get("offset")
        by = [key for clause in (limit, offset) if clause for key in clause.expressions]
        if by:
            self._per_group = self._bounds(limit, offset)
            limit, offset = by.pop() if isinstance(by[-1], exp.Limit) else None, None
            self.keep_first(by)
        self._limit = "OFFSET {} LIMIT {}".format(*self._bounds(limit, offset))

    def keep_first(self, keys: Sequence[exp.Expr]) -> None:
        if self._groups:
            raise ToolError("Use either DISTINCT ON or LIMIT BY in one SELECT.")
        self._groups = [self._key(key).sql for key in keys]

    def keep_where(self, test: Value) -> None:
        self._kept = self._slot(test).sql

    def around(self, source: str, *, distinct: bool = False) -> Relation:
        """The whole query, given its clauses from FROM to HAVING."""
        columns = listed(f"{value} AS c{n}" for n, value in enumerate(self._columns))
        visible = listed(f"c{n}" for n in range(len(self._fields)))
        order = f" ORDER BY {listed(self._order)}" if self._order else ""
        rows = f"(SELECT {columns} {source}) AS computed WHERE {self._kept}"
        if distinct:
            rows = self._first_rows(rows, visible, order, "0", "1")
        if self._groups:
            rows = self._first_rows(rows, listed(self._groups), order, *self._per_group)
        text = f"(SELECT {visible} FROM {rows}{order} {self._limit})"
        return Relation(text, self._fields, is_ordered=bool(order))

    def _first_rows(self, rows: str, keys: str, order: str, skip: str, count: str) -> str:
        slots = listed(f"c{n}" for n in range(len(self._columns)))
        numbered = (
            f"SELECT {slots}, row_number() OVER (PARTITION BY {keys}{order}) AS n FROM {rows}"
        )
        return f"({numbered}) AS numbered WHERE n - {skip} BETWEEN 1 AND {count}"

    def _ordering(self, term: exp.Expr) -> list[str]:
        if isinstance(term.this, exp.Var) and term.this.name == "ALL":
            return [ordering(term, self._slot(field.value)) for field in self._fields]
        return [ordering(term, self._key(term.this))]

    def _key(self, node: exp.Expr) -> Value:
        """A bare name is first of all a column of the result, as in standard SQL."""
        value = _by_position(node, self._fields)
        if isinstance(node, exp.Column) and not node.table:
            value = next((each.value for each in self._fields if each.name == node.name), None)
        return self._slot(value or self._scope.value(node))

    def _slot(self, value: Value) -> Value:
        if value not in self._columns:
            self._columns.append(value)
        return value.at(f"c{self._columns.index(value)}")

    def _bounds(self, limit: exp.Expr | None, offset: exp.Expr | None) -> tuple[str, str]:
        """How many rows to skip, and how many to keep."""
        skip, count = offset.expression if offset else None, None
        if limit:
            options = limit.args.get("limit_options")
            if options and (options.args.get("percent") or options.args.get("with_ties")):
                raise ToolError("LIMIT takes a plain count here. For ties, use rank() in QUALIFY.")
            skip = skip or limit.args.get("offset")
            count = limit.expression or limit.args.get("count") or exp.Literal.number(1)
        scope = self._scope.up_to(Level.ROW)
        skipped, kept = (
            scope.convert.to(Kind.INT, scope.value(n)) if n else None for n in (skip, count)
        )
        return str(skipped or 0), str(kept or "ALL")


def _terms(node: exp.Expr) -> list[exp.Expr]:
    order = node.args.get("order")
    return list(order.expressions) if order else []
