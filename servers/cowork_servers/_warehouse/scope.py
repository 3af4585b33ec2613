"""The names that an expression can see."""

import enum
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlglot import exp

from cowork_servers._kit import ToolError
from cowork_servers._warehouse.catalog import Catalog
from cowork_servers._warehouse.dialect import Dialect
from cowork_servers._warehouse.parsing import TOO_COMPLEX, written
from cowork_servers._warehouse.values import Converter, Kind, Value, listed, quoted

_MAX_STEPS = 60_000
_MAX_SQL = 2_000_000


class Level(enum.IntEnum):
    """The most that an expression may do where it stands."""

    ROW = enum.auto()
    AGGREGATE = enum.auto()
    WINDOW = enum.auto()


class Misplaced(ToolError):
    """An aggregate or window function where only less is allowed."""


@dataclass(frozen=True)
class Field:
    name: str
    value: Value


@dataclass(frozen=True)
class Relation:
    """A compiled query, or anything else that can follow FROM, and its columns."""

    sql: str
    fields: Sequence[Field]
    is_ordered: bool = False

    @property
    def slots(self) -> list[str]:
        """Distinct names for its columns that PostgreSQL will not cut short."""
        names = [each.name for each in self.fields]
        if len(set(names)) == len(names) and all(0 < len(name.encode()) < 64 for name in names):
            return [quoted(name) for name in names]
        return [quoted(f"{name[:12]}#{n}") for n, name in enumerate(names, 1)]

    def under(self, alias: str) -> "Relation":
        """As an item of FROM called `alias`."""
        fields = [
            Field(each.name, each.value.at(f"{alias}.{slot}"))
            for each, slot in zip(self.fields, self.slots, strict=True)
        ]
        return Relation(f"{self.sql} AS {alias}({listed(self.slots)})", fields)


@dataclass(frozen=True)
class Source:
    """One item of a FROM clause."""

    name: str
    label: str
    fields: Sequence[Field]
    sequence: str = ""
    """The column that numbers its rows, if it is a query with ORDER BY."""


@dataclass
class Statement:
    """What the whole of one statement shares, such as the compilers that call each other."""

    catalog: Catalog
    dialect: Dialect
    convert: Converter
    query: Callable[[exp.Expr, "Scope"], Relation]
    value: Callable[[exp.Expr | None, "Scope"], Value]
    _aliases: Counter[str] = field(default_factory=Counter)
    _steps: int = 0

    def alias(self, wanted: str) -> str:
        """A name for a table that no other in the statement has."""
        stem = wanted[:12].replace("#", "") or "_"
        self._aliases[stem] += 1
        return quoted(stem if self._aliases[stem] == 1 else f"{stem}#{self._aliases[stem]}")

    def spend(self, sql: str) -> None:
        """Count a step. Aliases that refer to aliases can double the work with each one."""
        self._steps += 1
        if self._steps > _MAX_STEPS or len(sql) > _MAX_SQL:
            raise ToolError(TOO_COMPLEX)


@dataclass(frozen=True)
class Scope:
    statement: Statement
    outer: "Scope | None" = None
    tables: Mapping[str, Relation] = field(default_factory=dict)
    """Those named by WITH, under their names in upper case."""
    macros: Mapping[str, exp.Expr] = field(default_factory=dict)
    """Expressions named by WITH, which subqueries see too."""
    aliases: Mapping[str, exp.Expr] = field(default_factory=dict)
    windows: Mapping[str, exp.Expr] = field(default_factory=dict)
    sources: Sequence[Source] = ()
    merged: Sequence[Field] = ()
    """The columns that USING joined."""
    unnested: dict[str, str] | None = None
    """The alias of each array that arrayJoin adds to FROM, where that is allowed."""
    level: Level = Level.ROW
    _subqueries: dict[str, Relation] = field(default_factory=dict)

    @property
    def convert(self) -> Converter:
        return self.statement.convert

    @property
    def dialect(self) -> Dialect:
        return self.statement.dialect

    def call(self, function: str, arguments: Sequence[Value]) -> Value:
        return self.dialect.functions.call(function, self.convert, arguments)

    def value(self, node: exp.Expr | None) -> Value:
        compiled = self.statement.value(node, self)
        self.statement.spend(compiled.sql)
        return compiled

    def values(self, nodes: Iterable[exp.Expr]) -> list[Value]:
        return [self.value(node) for node in nodes]

    def condition(self, node: exp.Expr) -> Value:
        return self.convert.to(Kind.TEST, self.value(node))

    def query(self, node: exp.Expr) -> Relation:
        return self.statement.query(node, self)

    def subquery(self, node: exp.Expr) -> Relation:
        """Compiled once, since GROUP BY matches an expression only if its aliases are the same."""
        if (text := written(node)) not in self._subqueries:
            self._subqueries[text] = self.query(node)
        return self._subqueries[text]

    def inner(self) -> "Scope":
        return Scope(self.statement, self, self.tables, self.macros)

    def up_to(self, level: Level) -> "Scope":
        return replace(self, level=level)

    def outwards(self) -> Iterator["Scope"]:
        yield self
        if self.outer:
            yield from self.outer.outwards()

    def source(self, name: str) -> Source | None:
        return next((each for each in self.sources if each.name.upper() == name.upper()), None)

    def column(self, name: str) -> Value | None:
        """In ClickHouse, a name that both of two tables have means the left one's."""
        if merged := pick(self.merged, name):
            return merged.value
        found = [(s.name, each) for s in self.sources if (each := pick(s.fields, name))]
        if len(found) > 1 and (len(self.sources) > 2 or self.dialect.is_standard):
            options = " or ".join(f"{table}.{each.name}" for table, each in found)
            raise ToolError(f"The column {name} is ambiguous. Write {options}.")
        return found[0][1].value if found else None

    def unknown(self, name: str) -> ToolError:
        known = [
            f"{source.label} has {listed(each.name for each in source.fields)}."
            for scope in self.outwards()
            for source in scope.sources
        ]
        hint = " ".join(known) or "No table is in reach here."
        return ToolError(f"There is no column {name[:200]}. {hint} Text goes in 'single quotes'.")


def pick(fields: Sequence[Field], name: str) -> Field | None:
    """The field of that name, or else the first that differs only in letter case."""
    found = [each for each in fields if each.name.upper() == name.upper()]
    return min(found, key=lambda each: each.name != name, default=None)
