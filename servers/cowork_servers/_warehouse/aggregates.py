"""Aggregate and window functions. All of them are exact, where ClickHouse may estimate."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cowork_servers._kit import ToolError
from cowork_servers._warehouse.values import (
    NULL,
    SPANS,
    Converter,
    Kind,
    Value,
    listed,
    number,
    row,
    string,
)

_HALF = Value("0.5", Kind.FLOAT)


@dataclass(frozen=True)
class Call:
    """One use of an aggregate, with all that may be written around it."""

    name: str
    convert: Converter
    arguments: Sequence[Value]
    parameters: Sequence[Value] = ()
    """The 0.9 of quantile(0.9)(x)."""
    conditions: Sequence[str] = ()
    distinct: bool = False
    order: str = ""
    over: str = ""
    sequence: str = ""
    """Each row's place, if the rows come from a subquery with ORDER BY."""

    def take(self, least: int, most: int | None = None) -> Sequence[Value]:
        if not least <= len(self.arguments) <= (most or least):
            wanted = f"{least} to {most}" if most else least
            raise ToolError(f"{self.name} takes {wanted} argument(s) here, and one more with -If.")
        return self.arguments

    @property
    def only(self) -> Value:
        return self.take(1)[0]

    def skipping_nulls(self) -> "Call":
        present = [f"{argument} IS NOT NULL" for argument in self.arguments]
        return replace(self, conditions=[*self.conditions, *present])

    def in_sequence(self) -> "Call":
        """PostgreSQL may sort rows to group them, which would lose the subquery's order."""
        if self.order or self.distinct or self.over or not self.sequence:
            return self
        return replace(self, order=f" ORDER BY {self.sequence}")

    def sql(self, function: str, *arguments: object, within: str = "") -> str:
        if self.over and (self.distinct or self.order or within):
            raise ToolError(
                f"{self.name} cannot take OVER here. Compute it in a subquery with GROUP BY, "
                "and join that."
            )
        text = f"{function}({'DISTINCT ' * self.distinct}{listed(arguments)}{self.order}){within}"
        if self.conditions:
            text += f" FILTER (WHERE {' AND '.join(self.conditions)})"
        return f"({text}{self.over})"


def _count(call: Call) -> Value:
    if call.distinct:
        return _uniq(call)
    return Value(call.sql("count", *call.take(0, 1) or "*"), Kind.INT)


def _uniq(call: Call) -> Value:
    counted = row(call.arguments) if call.arguments[1:] else call.only
    call = replace(call.skipping_nulls() if call.arguments[1:] else call, distinct=True)
    return Value(call.sql("count", counted), Kind.INT)


def _sum(call: Call) -> Value:
    """The sum of no rows is 0. That of nothing but NULLs is NULL."""
    if call.only.kind in SPANS:
        return call.only.at(call.sql("sum", call.only))
    value, rows = number(call.only), replace(call, distinct=False).sql("count", "*")
    return value.at(f"(CASE WHEN {rows} = 0 THEN 0 ELSE {call.sql('sum', value)} END)")


def sum_or_null(call: Call) -> Value:
    return number(call.only).at(call.sql("sum", number(call.only)))


def _average(call: Call) -> Value:
    if call.only.kind in SPANS:
        return Value(call.sql("avg", call.only), Kind.INTERVAL)
    return replace(_statistic("avg", 1, call), is_seconds=call.only.is_seconds)


def _weighted_average(call: Call) -> Value:
    value, weight = map(number, call.take(2))
    call = call.skipping_nulls()
    total, weights = call.sql("sum", f"{value}::numeric * {weight}"), call.sql("sum", weight)
    return Value(f"({total} / nullif({weights}, 0))", Kind.FLOAT)


def _statistic(function: str, count: int, call: Call) -> Value:
    return Value(call.sql(function, *map(number, call.take(count))), Kind.FLOAT)


def _extreme(function: str, of_truths: str, call: Call) -> Value:
    is_truth = call.only.postgres == "boolean"
    return call.only.at(call.sql(of_truths if is_truth else function, call.only))


def _truth(function: str, call: Call) -> Value:
    return Value(call.sql(function, call.convert.to(Kind.BOOL, call.only)), Kind.BOOL)


def _collected(call: Call, value: Value) -> str:
    if value.kind is Kind.ARRAY:
        raise ToolError(f"{call.name} takes plain values here. Use arrayJoin on the array first.")
    return call.skipping_nulls().in_sequence().sql("array_agg", value)


def _first(call: Call) -> Value:
    return call.only.at(f"({_collected(call, call.only)}[1])")


def _last(call: Call) -> Value:
    count = call.sql("count", call.only)
    return call.only.at(f"({_collected(call, call.only)}[{count}])")


def _at_extreme(direction: str, call: Call) -> Value:
    value, key = call.take(2)
    return value.at(
        f"({_collected(replace(call, order=f' ORDER BY {key} {direction}'), value)}[1])"
    )


def _array(call: Call) -> Value:
    values = f"(coalesce({_collected(call, call.only)}, '{{}}'))"
    if call.parameters:
        values = f"({values}[:{call.convert.to(Kind.INT, call.parameters[0])}])"
    return Value(values, Kind.ARRAY, call.only.kind)


def _distinct_array(call: Call) -> Value:
    return _array(replace(call, distinct=True))


def _concatenated(call: Call) -> Value:
    value, separator, *_ = *call.take(1, 2), *call.parameters, string("")
    texts = [call.convert.to(Kind.TEXT, each) for each in (value, separator)]
    return Value(call.in_sequence().sql("string_agg", *texts), Kind.TEXT)


def _interpolated(call: Call, level: Value) -> Value:
    within = f" WITHIN GROUP (ORDER BY {number(call.only)})"
    return Value(call.sql("percentile_cont", level, within=within), Kind.FLOAT)


def _ranked(call: Call, level: Value) -> Value:
    """The value at place floor(level * n) + 1, which is the upper one of two in the middle."""
    ordered = _collected(replace(call, order=f" ORDER BY {call.only}"), call.only)
    count = call.sql("count", call.only)
    return call.only.at(f"({ordered}[least(floor({level} * {count}) + 1, {count})])")


def _quantile(pick: Callable[[Call, Value], Value], call: Call) -> Value:
    return pick(call, _level(call.parameters[0] if call.parameters else _HALF))


def _quantiles(pick: Callable[[Call, Value], Value], call: Call) -> Value:
    values = [pick(call, _level(level)) for level in call.parameters or [_HALF]]
    return Value(f"(ARRAY[{listed(values)}])", Kind.ARRAY, values[0].kind)


def _level(level: Value) -> Value:
    if level is not _HALF and not 0 <= float(number(level).constant or -1) <= 1:
        raise ToolError("A quantile's level is a number from 0 to 1, as in quantile(0.9)(x).")
    return level


_DEFINED: dict[str, Callable[[Call], Value]] = {
    "count": _count,
    "uniq uniqExact uniqCombined uniqCombined64 uniqHLL12 uniqTheta": _uniq,
    "sum sumKahan": _sum,
    "sumOrNull": sum_or_null,
    "avg avgOrNull": _average,
    "avgWeighted": _weighted_average,
    "min minOrNull": partial(_extreme, "min", "bool_and"),
    "max maxOrNull": partial(_extreme, "max", "bool_or"),
    "bool_and every": partial(_truth, "bool_and"),
    "bool_or": partial(_truth, "bool_or"),
    "any any_value first_value": _first,
    "anyLast last_value": _last,
    "argMax max_by": partial(_at_extreme, "DESC"),
    "argMin min_by": partial(_at_extreme, "ASC"),
    "stddevSamp stddev_samp stddev": partial(_statistic, "stddev_samp", 1),
    "stddevPop stddev_pop std": partial(_statistic, "stddev_pop", 1),
    "varSamp var_samp variance": partial(_statistic, "var_samp", 1),
    "varPop var_pop": partial(_statistic, "var_pop", 1),
    "covarSamp covar_samp": partial(_statistic, "covar_samp", 2),
    "covarPop covar_pop": partial(_statistic, "covar_pop", 2),
    "corr": partial(_statistic, "corr", 2),
    "regr_slope": partial(_statistic, "regr_slope", 2),
    "regr_intercept": partial(_statistic, "regr_intercept", 2),
}
_WITH_PARAMETERS: dict[str, Callable[[Call], Value]] = {
    "groupArray array_agg": _array,
    "groupUniqArray": _distinct_array,
    "groupConcat group_concat string_agg": _concatenated,
    "quantile quantileExactInclusive median": partial(_quantile, _interpolated),
    "quantileExact medianExact": partial(_quantile, _ranked),
    "quantiles": partial(_quantiles, _interpolated),
    "quantilesExact": partial(_quantiles, _ranked),
}
SPELLINGS = " ".join(_DEFINED | _WITH_PARAMETERS).split()
_AGGREGATES = {
    name.lower(): (build, names in _WITH_PARAMETERS)
    for names, build in (_DEFINED | _WITH_PARAMETERS).items()
    for name in names.split()
}
_COMBINATORS = re.compile("(.*?)(distinct)?(_?if)?", re.DOTALL)


def _parts(name: str) -> tuple[str, bool, bool]:
    found = _COMBINATORS.fullmatch(name.lower())
    assert found
    return found[1], bool(found[2]), bool(found[3])


def is_aggregate(name: str) -> bool:
    return _parts(name)[0] in _AGGREGATES


def aggregate(call: Call) -> Value:
    """Apply the suffixes -Distinct and -If, then the function that is left."""
    name, distinct, conditional = _parts(call.name)
    build, takes_parameters = _AGGREGATES[name]
    if len(call.parameters) > (len(call.parameters) if "quantiles" in name else takes_parameters):
        raise ToolError(f"{call.name} has too many parameters in its first pair of brackets.")
    if conditional:
        if not call.arguments:
            raise ToolError(f"{call.name} takes a condition as its last argument.")
        *arguments, condition = call.arguments
        test = call.convert.to(Kind.TEST, condition).sql
        call = replace(call, arguments=arguments, conditions=[*call.conditions, test])
    return build(replace(call, distinct=call.distinct or distinct))


def _numbering(function: str, kind: Kind, call: Call) -> Value:
    call.take(0)
    return Value(call.sql(function), kind)


def _tile(call: Call) -> Value:
    return Value(call.sql("ntile", f"{call.convert.to(Kind.INT, call.only)}::int"), Kind.INT)


def _neighbour(function: str, call: Call) -> Value:
    given = call.take(1, 3)
    value, offset, otherwise = *given, *(Value("1", Kind.INT), NULL)[len(given) - 1 :]
    value, otherwise = call.convert.alike([value, otherwise])
    places = f"{call.convert.to(Kind.INT, offset)}::int"
    return value.at(call.sql(function, value, places, otherwise))


def _nth(call: Call) -> Value:
    value, place = call.take(2)
    return value.at(call.sql("nth_value", value, f"{call.convert.to(Kind.INT, place)}::int"))


WINDOW_FUNCTIONS: dict[str, Callable[[Call], Value]] = {
    **{name: partial(_numbering, name, Kind.INT) for name in ("row_number", "rank", "dense_rank")},
    **{name: partial(_numbering, name, Kind.FLOAT) for name in ("percent_rank", "cume_dist")},
    **{name: partial(_neighbour, name) for name in ("lag", "lead")},
    **{f"{name}inframe": partial(_neighbour, name) for name in ("lag", "lead")},
    "denserank": partial(_numbering, "dense_rank", Kind.INT),
    "percentrank": partial(_numbering, "percent_rank", Kind.FLOAT),
    "nth_value": _nth,
    "ntile": _tile,
}
