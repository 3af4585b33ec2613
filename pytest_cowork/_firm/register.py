"""A task's `register`: the rows that it wants, as a function of the firm."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cowork_servers._kit import not_found
from cowork_world._firm.ledger import RULES
from pytest_cowork._errors import TaskError
from pytest_cowork._firm.facts import Firm
from pytest_cowork._task import Task

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Register:
    function: Callable[[Firm, Mapping[str, Any]], Iterable[Row]]
    rules: Sequence[str]
    """Those of the handbook that must decide a row."""
    values: Mapping[str, Any]

    @classmethod
    def of(cls, task: Task, values: Mapping[str, Any]) -> "Register":
        function = task.function("evaluation", "register")
        assert function is not None
        rules = function.__globals__.get("RULES", ())
        for rule in (each for each in rules if each not in RULES):
            raise TaskError(f"RULES in evaluation/main.py: {not_found('rule', rule, [*RULES])}")
        return cls(function, rules, values)

    def rows(self, firm: Firm) -> list[Row]:
        return [*self.function(firm, self.values)]

    def marks(self, firm: Firm) -> set[Hashable]:
        return {*map(mark, self.rows(firm))}


def mark(row: Row) -> Hashable:
    """Equal for equal rows."""
    return tuple((*cell,) if isinstance(cell, list) else cell for cell in row.values())
