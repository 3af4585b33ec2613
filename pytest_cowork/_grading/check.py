"""What every check has in common."""

import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePosixPath
from typing import Self, TypeVar

from cowork_db import Database
from cowork_servers._kit import ToolError
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.values import Value

_Wanted = TypeVar("_Wanted")
_Found = TypeVar("_Found")


class Check(ABC):
    """Part of a task's key. Only the constructors of its subclasses are public."""

    _name: str

    def __repr__(self) -> str:
        return f"<{self._name}>"

    @classmethod
    @abstractmethod
    def _judge_all(cls, checks: Sequence[Self], evidence: Evidence) -> list[Judgement]:
        """Checks of one class are judged together, because two must not claim the same mail."""

    def _survey(self, database: Database) -> None:  # noqa: B027 - most checks need none.
        """Read, before the agent starts, the rows that its changes will be laid over."""

    def _values(self) -> Iterable[Value]:
        """The values that this check expects, which any text of the episode may repeat."""
        return ()

    def _names(self) -> Iterable[str]:
        """The files, sheets, columns, labels, addresses and titles that an agent must be told."""
        return ()


class SingleCheck(Check):
    """A check that needs to know nothing of the others."""

    @classmethod
    def _judge_all(cls, checks: Sequence[Self], evidence: Evidence) -> list[Judgement]:
        return [check._attempt(evidence) for check in checks]

    def _attempt(self, evidence: Evidence) -> Judgement:
        try:
            return self._judge(evidence)
        except ToolError as error:
            return Judgement(0, (Finding("file", "one that can be read", f"that {error}"),))

    @abstractmethod
    def _judge(self, evidence: Evidence) -> Judgement: ...


class FileCheck(SingleCheck):
    """A check of one file in the workspace."""

    def __init__(self, path: str, detail: str = "") -> None:
        if PurePosixPath(path).is_absolute() or ".." in PurePosixPath(path).parts:
            raise TaskError(f"{path} must be a path inside the workspace, relative to it.")
        self._path = path
        self._name = f"{type(self).__name__} {path}{detail}"

    def _names(self) -> list[str]:
        return [self._path]


class Function(SingleCheck):
    """The escape hatch: `def check(evidence)` fails by a failed `assert` or by returning False."""

    def __init__(self, function: Callable[[Evidence], object]) -> None:
        self._function = function
        self._name = getattr(function, "__name__", "function")

    def _judge(self, evidence: Evidence) -> Judgement:
        try:
            result = self._function(evidence)
        except AssertionError as error:
            claim = traceback.extract_tb(error.__traceback__)[-1].line or "it to hold"
            found = str(error) or "it false"
            return Judgement.of([Finding(self._name, claim.removeprefix("assert "), found)])
        if result is not None and not isinstance(result, bool):
            raise TaskError(
                f"The check {self._name} returned {result!r}. Assert, or return a bool."
            )
        return Judgement.of(
            [Finding(self._name, "it to hold", "it false") if result is False else None]
        )


def assign(
    wanted: Sequence[_Wanted],
    found: Sequence[_Found],
    compare: Callable[[_Wanted, _Found], Judgement | None],
) -> dict[int, tuple[_Found, Judgement]]:
    """Give each wanted thing its own found thing, by the index of the former.

    As many as possible get one that is wholly right; the rest take the best that is left.
    `compare` returns None for two that have nothing to do with each other.
    """
    options = [
        {at: judgement for at, thing in enumerate(found) if (judgement := compare(each, thing))}
        for each in wanted
    ]
    holders: dict[int, int] = {}

    def place(index: int, tried: set[int]) -> bool:
        right = [at for at, judgement in options[index].items() if not judgement.findings]
        for at in sorted(right, key=holders.__contains__):
            if at not in tried:
                tried.add(at)
                if at not in holders or place(holders[at], tried):
                    holders[at] = index
                    return True
        return False

    unplaced = {index for index in range(len(wanted)) if not place(index, set())}
    rest = [(-j.score, index, at) for index in unplaced for at, j in options[index].items()]
    for _, index, at in sorted(rest):
        if index in unplaced and at not in holders:
            holders[at] = index
            unplaced.remove(index)
    return {index: (found[at], options[index][at]) for at, index in holders.items()}
