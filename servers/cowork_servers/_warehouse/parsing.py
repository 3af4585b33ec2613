"""From the text of one statement to its syntax tree."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.clickhouse import ClickHouse
from sqlglot.errors import ErrorLevel, ParseError, TokenError
from sqlglot.parser import Parser
from sqlglot.parsers.clickhouse import ClickHouseParser
from sqlglot.tokenizer_core import Token, TokenType

from cowork_servers._kit import ToolError

MAX_CHARACTERS = 100_000
MAX_NESTING = 24
TOO_COMPLEX = "The statement is too complex. Compute its parts in subqueries, or split it up."

_DEPTH = {
    TokenType.L_PAREN: 1,
    TokenType.L_BRACKET: 1,
    TokenType.R_PAREN: -1,
    TokenType.R_BRACKET: -1,
}


class Careful(Parser):
    """What every dialect's parser adds to sqlglot's."""

    _moves = 0

    def _advance(self, times: int = 1) -> None:
        """The parser backtracks, which on some nested input would take exponential time."""
        self._moves += 1
        if self._moves > 10_000 + 20 * len(self._tokens):
            raise ToolError(TOO_COMPLEX)
        super()._advance(times)

    def _parse_types(self, *args: Any, **options: Any) -> exp.Expr | None:
        spelling = self._curr.text.upper()
        parsed = super()._parse_types(*args, **options)
        if parsed:
            parsed.meta["spelling"] = spelling
        return parsed

    def _warn_unsupported(self) -> None:
        """The caller is told instead of the log."""


class _Parser(Careful, ClickHouseParser):
    """Leaves each call under the name it was written with, for our own table of functions."""

    FUNCTIONS: ClassVar[dict[str, Callable[..., Any]]] = {}
    FUNCTION_PARSERS: ClassVar[dict[str, Callable[..., Any]]] = {
        name: ClickHouseParser.FUNCTION_PARSERS[name]
        for name in ("CAST", "EXTRACT", "POSITION", "SUBSTRING", "TRIM")
    }
    RANGE_PARSERS: ClassVar[dict[TokenType, Callable[..., Any]]] = {
        **ClickHouseParser.RANGE_PARSERS,
        TokenType.TILDE: ClickHouseParser.RANGE_PARSERS[TokenType.RLIKE],
    }
    ALTER_PARSERS: ClassVar[dict[str, Callable[..., Any]]] = {
        **ClickHouseParser.ALTER_PARSERS,
        "UPDATE": lambda self: self._parse_mutation(),
    }

    @classmethod
    def _resolve_clickhouse_agg(cls, name: str) -> tuple[str, list[str]]:
        """Any call may have parameters, as `quantile(0.9)(x)` has, in any letter case."""
        return name, []

    def _parse_limit_by(self) -> list[exp.Expr] | None:
        """`LIMIT n BY x` may be followed by an ordinary LIMIT, which is kept as its last key."""
        keys = super()._parse_limit_by()
        if keys and (limit := self._parse_limit()):
            if offset := self._parse_offset():
                limit.set("offset", offset.expression)
            keys.append(limit)
        return keys

    def _parse_value(self, values: bool = True) -> exp.Tuple | None:
        return super()._parse_value(values=False)

    def _parse_mutation(self) -> exp.Update:
        assignments = self._parse_csv(self._parse_update_assignment)
        return self.expression(exp.Update(expressions=assignments, where=self._parse_where()))


class _Dialect(ClickHouse):
    SET_OP_DISTINCT_BY_DEFAULT = dict.fromkeys((exp.Union, exp.Except, exp.Intersect), True)


def _tokenize(text: str, parser: Parser) -> list[Token]:
    """The tokens of exactly one statement, without its semicolon."""
    if len(text) > MAX_CHARACTERS:
        raise ToolError(f"A statement may have {MAX_CHARACTERS:,} characters at most.")
    try:
        tokens: list[Token] = parser.dialect.tokenize(text)
    except TokenError as error:
        raise ToolError(f"Syntax error: check that quotes and comments close. {error}") from None
    while tokens and tokens[-1].token_type is TokenType.SEMICOLON:
        tokens.pop()
    if not tokens or any(token.token_type is TokenType.SEMICOLON for token in tokens):
        raise ToolError("Send exactly one statement in each call.")
    if max(accumulate(_DEPTH.get(token.token_type, 0) for token in tokens)) > MAX_NESTING:
        raise ToolError(f"Brackets may nest {MAX_NESTING} deep at most. Use WITH to name parts.")
    return tokens


def parse(text: str) -> exp.Expr:
    """A statement in ClickHouse's SQL."""
    return read(text, _Parser(dialect=_Dialect()))


def read(text: str, parser: Parser) -> exp.Expr:
    tokens = _tokenize(text, parser)
    try:
        statement = parser.parse(tokens, text)[0]
    except ParseError as error:
        raise ToolError(_syntax_error(error)) from None
    except (AttributeError, LookupError, TypeError, ValueError):
        # sqlglot trips in these ways over some malformed statements.
        statement = None
    if statement is None:
        raise ToolError("Syntax error: the statement is incomplete or malformed.")
    statement.meta["dialect"] = type(parser.dialect).__base__
    return statement


def parse_type(text: str) -> exp.Expr:
    """The type that the string in CAST(x, 'Int32') names."""
    cast = parse(f"CAST(NULL AS {text})")
    if not isinstance(cast, exp.Cast):
        raise ToolError(f"{text[:200]!r} is not the name of a type.")
    return cast.to


def _syntax_error(error: ParseError) -> str:
    if isinstance(error.__cause__, RecursionError):
        return TOO_COMPLEX
    if not error.errors:
        return f"Syntax error: {error}"
    fault = error.errors[0]
    near = f"{fault['start_context'][-40:]}>>>{fault['highlight']}<<<{fault['end_context'][:40]}"
    return f"Syntax error on line {fault['line']}, at: {near}"


def require_only(node: exp.Expr, *understood: str) -> None:
    """Refuse a node with any other part, which would otherwise be ignored in silence."""
    for part, content in node.args.items():
        if content and part not in understood:
            raise unsupported(node, part)


def unsupported(node: exp.Expr, part: str | None = None) -> ToolError:
    what = f"{part.strip('_').upper()} in " if part else ""
    return ToolError(
        f"This warehouse does not support {what}`{written(node)[:200]}`. Write it in plainer SQL."
    )


def written(node: exp.Expr) -> str:
    """A node as SQL, in the dialect of the statement that it is part of."""
    dialect = node.root().meta.get("dialect", ClickHouse)
    return node.sql(dialect, comments=False, unsupported_level=ErrorLevel.IGNORE)
