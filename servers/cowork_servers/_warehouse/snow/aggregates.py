"""Snowflake's aggregate and window functions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cowork_servers._warehouse.aggregates import Call, aggregate, sum_or_null
from cowork_servers._warehouse.values import Kind, Value, number


def _known_as(name: str, call: Call) -> Value:
    return aggregate(replace(call, name=name))


def _listed(call: Call) -> Value:
    return Value(f"coalesce({_known_as('string_agg', call)}, '')", Kind.TEXT)


def _mode(call: Call) -> Value:
    return call.only.at(call.sql("mode", within=f" WITHIN GROUP (ORDER BY {call.only})"))


def _percentile(call: Call) -> Value:
    value, level = call.take(2)
    return _known_as("quantile", replace(call, arguments=[value], parameters=[level]))


def _share(call: Call) -> Value:
    return Value(f"({number(call.only)}::numeric / nullif({sum_or_null(call)}, 0))", Kind.FLOAT)


def _edge(function: str, call: Call) -> Value:
    """The first or last value of the frame, though it be NULL."""
    return call.only.at(call.sql(function, call.only))


DEFINED: dict[str, Callable[[Call], Value]] = {
    "sum": sum_or_null,
    "listagg": _listed,
    "mode": _mode,
    "approx_percentile": _percentile,
    "ratio_to_report": _share,
    **{name: partial(_edge, name) for name in ("first_value", "last_value")},
    **{
        name: partial(_known_as, known)
        for name, known in {
            "approx_count_distinct": "uniq",
            "array_unique_agg": "groupUniqArray",
            "arrayagg": "array_agg",
            "booland_agg": "bool_and",
            "boolor_agg": "bool_or",
            "variance_pop": "var_pop",
            "variance_samp": "var_samp",
        }.items()
    },
}
