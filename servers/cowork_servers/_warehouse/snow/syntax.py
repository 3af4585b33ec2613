"""From the text of a Snowflake statement to a tree of the nodes that the compiler knows."""

from collections.abc import Callable
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.snowflake import Snowflake
from sqlglot.parsers.snowflake import SnowflakeParser
from sqlglot.tokenizer_core import TokenType

from cowork_servers._warehouse import parsing

# The place of the unit of time, which needs no quotes, among each function's arguments.
_UNIT_PLACES = {
    **dict.fromkeys(("DATEADD", "TIMEADD", "TIMESTAMPADD", "DATE_TRUNC", "DATE_PART"), 0),
    **dict.fromkeys(("DATEDIFF", "TIMEDIFF", "TIMESTAMPDIFF"), 0),
    "LAST_DAY": 1,
}
_FIELDS = {
    "DAYOFMONTH": "day",
    "DAYOFWEEK": "dow",
    "DAYOFWEEKISO": "isodow",
    "DAYOFYEAR": "doy",
    "EPOCH_SECOND": "epoch",
    "WEEKISO": "week",
    "YEAROFWEEK": "isoyear",
    "YEAROFWEEKISO": "isoyear",
}
_SKIPPING_NULLS = {"FIRST_VALUE": "any", "LAST_VALUE": "anyLast"}
_SEEING_ALL_ROWS = ("FIRST_VALUE", "LAST_VALUE", "NTH_VALUE", "any", "anyLast")


class _Parser(parsing.Careful, SnowflakeParser):
    FUNCTIONS: ClassVar[dict[str, Callable[..., Any]]] = {}
    FUNCTION_PARSERS: ClassVar[dict[str, Callable[..., Any]]] = {
        name: SnowflakeParser.FUNCTION_PARSERS[name]
        for name in ("CAST", "TRY_CAST", "EXTRACT", "POSITION", "SUBSTRING")
    }
    STATEMENT_PARSERS: ClassVar[dict[TokenType, Callable[..., Any]]] = {
        token: parser
        for token, parser in SnowflakeParser.STATEMENT_PARSERS.items()
        if token is not TokenType.SHOW
    }
    TYPE_CONVERTERS: ClassVar[dict[exp.DType, Callable[..., Any]]] = {}
    JOINS_HAVE_EQUAL_PRECEDENCE = True


class _Dialect(Snowflake):
    class Tokenizer(Snowflake.Tokenizer):
        COMMANDS: ClassVar[set[TokenType]] = {*Snowflake.Tokenizer.COMMANDS, TokenType.SHOW}


def parse(text: str) -> exp.Expr:
    statement = parsing.read(text, _Parser(dialect=_Dialect()))
    for node in reversed([*statement.dfs()]):
        _mend(node)
        if (plain := _plainer(node)) and node is not statement:
            node.replace(plain)
    return statement


def _mend(node: exp.Expr) -> None:
    """Write out what Snowflake takes for granted."""
    match node:
        case exp.Identifier() if not node.quoted:
            node.set("this", node.name.upper())
        case exp.DataType() if node.meta.get("spelling") == "NUMBER" and not node.expressions:
            node.set("expressions", [exp.DataTypeParam(this=exp.Literal.number(38))])
        case exp.Anonymous():
            node.set("this", node.name.upper())
            if node.name in _UNIT_PLACES:
                for unit in node.expressions[_UNIT_PLACES[node.name] :][:1]:
                    unit.replace(exp.Literal.string(_unit(unit)))
        case exp.Extract(this=exp.Expr() as unit):
            node.set("this", exp.var(_unit(unit) or "?"))
        case exp.Window(this=exp.Anonymous(name=name)) if name in _SEEING_ALL_ROWS:
            ends = {"start_side": "PRECEDING", "end_side": "FOLLOWING"}
            whole = exp.WindowSpec(kind="ROWS", start="UNBOUNDED", end="UNBOUNDED", **ends)
            node.set("spec", node.args.get("spec") or whole)


def _unit(node: exp.Expr) -> str:
    name = node.name.upper()
    name = Snowflake.DATE_PART_MAPPING.get(name, name)
    return _FIELDS.get(name, name.lower())


def _plainer(node: exp.Expr) -> exp.Expr | None:
    """The same in other nodes, where the compiler has no case for this one."""
    match node:
        case exp.RawString():
            return exp.Literal.string(node.name)
        case exp.CurrentTimestamp() | exp.Localtime():
            return _call("CURRENT_TIME" if isinstance(node, exp.Localtime) else "CURRENT_TIMESTAMP")
        case exp.RespectNulls(this=exp.Anonymous() as call):
            return call
        case exp.IgnoreNulls(this=exp.Anonymous() as call) if call.name in _SKIPPING_NULLS:
            return _call(_SKIPPING_NULLS[call.name], *call.expressions)
        case exp.TryCast() if node.to.is_type(*exp.DataType.NUMERIC_TYPES):
            return exp.Cast(this=_call("TRY_TO_DOUBLE", node.this), to=node.to)
        case exp.Like() | exp.ILike() if isinstance(node.expression, exp.Any | exp.All):
            patterns = node.expression.this
            listed = (
                patterns.expressions if isinstance(patterns, exp.Tuple) else [patterns.unnest()]
            )
            name = f"{node.key}_{node.expression.key}"
            return _negated_like(node, _call(name, node.this, *listed))
        case exp.Escape(this=exp.Like() | exp.ILike() as like):
            return _negated_like(like, _call(like.key, like.this, like.expression, node.expression))
    return None


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=name, expressions=list(arguments))


def _negated_like(original: exp.Expr, test: exp.Expr) -> exp.Expr:
    return exp.Not(this=test) if original.args.get("negate") else test
