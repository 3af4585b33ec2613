"""Compiles an expression. A kind of node that is not named here is refused."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sqlglot import exp

from cowork_servers._kit import ToolError
from cowork_servers._warehouse import calls, datatypes, dates, functions, strings
from cowork_servers._warehouse.functions import compare
from cowork_servers._warehouse.parsing import parse_type, require_only, unsupported, written
from cowork_servers._warehouse.scope import Misplaced, Scope, pick
from cowork_servers._warehouse.values import NULL, Kind, Value, listed, row, string

_OPERATORS: dict[type[exp.Expr], str] = {
    exp.Add: "plus",
    exp.Sub: "minus",
    exp.Mul: "multiply",
    exp.Div: "divide",
    exp.IntDiv: "intDiv",
    exp.Mod: "modulo",
    exp.DPipe: "concat",
    exp.RegexpLike: "match",
    exp.Like: "like",
    exp.ILike: "ilike",
    exp.Neg: "negate",
    exp.CurrentDate: "today",
    exp.CurrentTime: "current_time",
}
_COMPARISONS: dict[type[exp.Expr], str] = {
    exp.EQ: "=",
    exp.NEQ: "<>",
    exp.LT: "<",
    exp.LTE: "<=",
    exp.GT: ">",
    exp.GTE: ">=",
    exp.NullSafeEQ: "IS NOT DISTINCT FROM",
    exp.NullSafeNEQ: "IS DISTINCT FROM",
}
_CLOCK_WORDS = ("current_timestamp", "localtime", "localtimestamp")
_NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def value(node: exp.Expr | None, scope: Scope) -> Value:
    if node is None:
        raise ToolError("Syntax error: an expression is missing.")
    compiled = _atom(node, scope) or _predicate(node, scope) or _operation(node, scope)
    if compiled is None:
        raise unsupported(node)
    if node.args.get("negate"):
        compiled = _negated(compiled)
    is_truth = compiled.kind is Kind.TEST and scope.dialect.is_standard
    return Value(compiled.sql, Kind.BOOL) if is_truth else compiled


def _atom(node: exp.Expr, scope: Scope) -> Value | None:
    match node:
        case exp.Column(this=exp.Identifier()):
            return _qualified(node, scope) if node.table else _named(node.name, scope)
        case exp.Literal():
            return string(node.name) if node.is_string else _number(node.name)
        case exp.Null():
            return NULL
        case exp.Boolean():
            return Value("true" if node.this else "false", Kind.BOOL)
        case exp.Paren() | exp.Pos():
            return scope.value(node.this)
        case exp.Alias():
            return replace(scope, aliases=_without(node.alias, scope.aliases)).value(node.this)
        case exp.Tuple():
            return row(scope.values(node.expressions))
        case exp.Array():
            return functions.array(scope.convert, *scope.values(node.expressions))
        case exp.Subquery() | exp.Select() | exp.SetOperation():
            query = scope.subquery(node)
            if len(query.fields) != 1:
                raise ToolError("A subquery that is used as a value must select one column.")
            return query.fields[0].value.at(query.sql)
    return None


def _predicate(node: exp.Expr, scope: Scope) -> Value | None:
    match node:
        case exp.And() | exp.Or():
            terms = [scope.condition(term).sql for term in node.flatten(unnest=False)]
            return Value(f"({f' {node.key.upper()} '.join(terms)})", Kind.TEST)
        case exp.Not():
            return _negated(scope.condition(node.this))
        case exp.Is(expression=exp.Null()):
            return functions.is_null(scope.convert, scope.value(node.this))
        case exp.Is(expression=exp.Boolean()):
            truth = scope.value(node.expression)
            return Value(f"({scope.condition(node.this)} IS {truth})", Kind.TEST)
        case exp.Between():
            require_only(node, "this", "low", "high")
            subject, low, high = scope.convert.alike(scope.values([*node.iter_expressions()]))
            return Value(f"({subject} BETWEEN {low} AND {high})", Kind.TEST)
        case exp.In():
            return _membership(node, scope)
        case exp.Exists():
            return Value(f"(EXISTS {scope.subquery(node.this).sql})", Kind.TEST)
        case exp.RegexpILike():
            text = scope.convert.to(Kind.TEXT, scope.value(node.this))
            regex = strings.pattern(scope.convert, scope.value(node.expression))
            return Value(f"({text} ~* {regex})", Kind.TEST)
    return _comparison(node, scope) if type(node) in _COMPARISONS else None


def _operation(node: exp.Expr, scope: Scope) -> Value | None:
    def call(name: str, *parts: str) -> Value:
        operands = [operand for part in parts if (operand := node.args.get(part))]
        return scope.call(name, scope.values(operands))

    match node:
        case exp.Case():
            return _case(node, scope)
        case exp.If():
            return call("multiIf", "this", "true", "false")
        case exp.Cast():
            require_only(node, "this", "to")
            return datatypes.cast(scope.convert, scope.value(node.this), node.to)
        case exp.CastToStrType():
            declared = parse_type(node.args["to"].name)
            return datatypes.cast(scope.convert, scope.value(node.this), declared)
        case exp.Interval():
            return _interval(node, scope)
        case exp.Extract():
            return dates.part(scope.convert, string(node.name), scope.value(node.expression))
        case exp.Substring():
            return call("substring", "this", "start", "length")
        case exp.StrPosition():
            return call("position", "this", "substr", "position")
        case exp.Trim():
            side = {"LEADING": "ltrim", "TRAILING": "rtrim"}.get(node.args.get("position", ""))
            return call(side or "trim", "this", "expression")
        case exp.Bracket():
            arguments = scope.values([node.this, *node.expressions])
            return scope.call("arrayElement", arguments)
        case exp.Window() | exp.Filter() | exp.WithinGroup():
            return calls.call(node, scope)
    if isinstance(node, calls.CALLS):
        return calls.call(node, scope)
    return call(_OPERATORS[type(node)], "this", "expression") if type(node) in _OPERATORS else None


def _number(text: str) -> Value:
    if not _NUMBER.fullmatch(text):
        raise ToolError(f"{text[:200]} is not a number. Write it as in 12, 0.5 or 1e6.")
    kind = Kind.FLOAT if not text.isdigit() else Kind.INT if len(text) < 19 else Kind.DECIMAL
    return Value(text, kind, constant=text)


def _negated(test: Value) -> Value:
    return Value(f"(NOT {test})", Kind.TEST)


def _qualified(node: exp.Column, scope: Scope) -> Value:
    for each in scope.outwards():
        if (source := each.source(node.table)) and (found := pick(source.fields, node.name)):
            return found.value
    raise scope.unknown(written(node))


def _named(name: str, scope: Scope) -> Value:
    """In ClickHouse an alias hides a column of its very name, unless it cannot be computed here."""
    named = {**scope.macros, **scope.aliases}
    if name in named and not scope.dialect.is_standard:
        try:
            return _expanded(name, scope)
        except Misplaced:
            if column := scope.column(name):
                return column
            raise
    if column := scope.column(name):
        return column
    for alias in named:
        if alias.upper() == name.upper():
            return _expanded(alias, scope)
    for outer in scope.outwards():
        if column := outer.column(name):
            return column
    if name.lower() in _CLOCK_WORDS:
        return scope.call(name, [])
    if name.lower() in ("inf", "nan"):
        return Value(f"'{name.lower()}'::float8", Kind.FLOAT)
    raise scope.unknown(name)


def _expanded(name: str, scope: Scope) -> Value:
    """Inside its own definition, an alias is not there."""
    if name in scope.aliases:
        return replace(scope, aliases=_without(name, scope.aliases)).value(scope.aliases[name])
    return replace(scope, macros=_without(name, scope.macros)).value(scope.macros[name])


def _without(name: str, named: Mapping[str, exp.Expr]) -> dict[str, exp.Expr]:
    return {other: node for other, node in named.items() if other != name}


def _comparison(node: exp.Expr, scope: Scope) -> Value:
    operator, left, right = _COMPARISONS[type(node)], scope.value(node.this), node.expression
    if isinstance(right, exp.Any | exp.All):
        return _against_query(left, f"{operator} {right.key.upper()}", right.this, scope)
    if isinstance(right, calls.CALLS) and right.name.lower() == "any" and operator == "=":
        arguments = scope.values(right.expressions)
        if [argument.kind for argument in arguments] == [Kind.ARRAY]:
            return functions.has(scope.convert, arguments[0], left)
    return compare(operator, scope.convert, left, scope.value(right))


def _membership(node: exp.In, scope: Scope) -> Value:
    """ClickHouse passes over a NULL among the candidates, so NOT IN still finds rows."""
    require_only(node, "this", "expressions", "query", "field", "is_global")
    subject, listing = scope.value(node.this), node.args.get("field")
    if isinstance(listing, exp.Column) and listing.name.upper() in scope.tables:
        everything = exp.select("*").from_(exp.Table(this=listing.this.copy()))
        return _against_query(subject, "IN", everything, scope)
    if node.args.get("query"):
        return _against_query(subject, "IN", node.args["query"], scope)
    candidates = scope.values([listing] if listing else node.expressions)
    if len(candidates) == 1 and candidates[0].kind is Kind.ARRAY:
        return functions.has(scope.convert, candidates[0], subject)
    if len(candidates) == 1 and not subject.parts:
        candidates = list(candidates[0].parts) or candidates
    if not scope.dialect.is_standard:
        candidates = [each for each in candidates if each.kind is not Kind.NULL]
    if not candidates:
        return Value(f"({subject} <> {subject})", Kind.TEST)
    subject, *candidates = scope.convert.alike([subject, *candidates])
    return Value(f"({subject} IN ({listed(candidates)}))", Kind.TEST)


def _against_query(subject: Value, operator: str, node: exp.Expr, scope: Scope) -> Value:
    query = scope.subquery(node).under("candidates")
    members, columns = subject.parts or [subject], [each.value for each in query.fields]
    if len(members) != len(columns):
        raise ToolError(f"The subquery must select {len(members)} column(s) to be compared.")
    left, right = zip(*map(scope.convert.alike, zip(members, columns, strict=True)), strict=True)
    rows = f"SELECT {listed(right)} FROM {query.sql}"
    if not scope.dialect.is_standard:
        rows += f" WHERE ROW({listed(columns)}) IS NOT NULL"
    return Value(f"(({listed(left)}) {operator} ({rows}))", Kind.TEST)


def _case(node: exp.Case, scope: Scope) -> Value:
    branches = node.args["ifs"]
    tests = scope.values(branch.this for branch in branches)
    if node.this:
        subject = scope.value(node.this)
        tests = [compare("=", scope.convert, subject, test) for test in tests]
    outcomes = [*(branch.args["true"] for branch in branches), node.args.get("default")]
    return functions.choice(scope.convert, tests, scope.values(o or exp.Null() for o in outcomes))


def _interval(node: exp.Interval, scope: Scope) -> Value:
    count = scope.value(node.this)
    if not node.unit:
        return scope.convert.to(Kind.INTERVAL, count)
    if re.fullmatch("[-+]?[0-9]+", count.constant or ""):
        count = scope.convert.to(Kind.INT, count)
    return dates.interval(string(node.unit.name), scope.convert, count)
