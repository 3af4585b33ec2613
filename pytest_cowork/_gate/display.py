"""A decision in words, for the terminal and as Markdown."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from pytest_cowork._gate.comparison import Cell, Comparison
from pytest_cowork._gate.decision import Decision
from pytest_cowork._gate.significance import POWER, Pair

_TERMINAL_ROWS = 10
# GitHub takes 1 MiB for a step's summary.
_MARKDOWN_ROWS = 200


def terminal_lines(decision: Decision) -> Iterator[str]:
    for label, text in _figures(decision):
        yield f"{label:<12}{text}"
    for title, rows in _lists(decision.comparison):
        yield f"{title:<12}{len(rows)}"
        for row in _cut(rows, _TERMINAL_ROWS):
            yield f"{'':<12}{_printable(row)}"
    for outcome, text in decision.findings:
        yield f"{outcome.name.lower():<11} {_printable(text)}"
    yield f"{'gate':<12}{decision.outcome.name}"


def markdown(decision: Decision) -> str:
    parts = [f"## Cowork gate: {decision.outcome.name.lower()}", ""]
    parts += [f"- **{x.outcome.name.capitalize()}.** {_text(x.text)}" for x in decision.findings]
    parts += ["", "| Figure | Value |", "|---|---|"]
    parts += [f"| {_text(label)} | {_text(text)} |" for label, text in _figures(decision)]
    for title, rows in _lists(decision.comparison):
        parts += ["", f"### {title.capitalize()} ({len(rows)})", ""]
        parts += [f"- {_code(row)}" for row in _cut(rows, _MARKDOWN_ROWS)]
    return "\n".join([*parts, ""])


def save_markdown(decision: Decision, run: Path) -> None:
    (run / "gate.md").write_text(markdown(decision), encoding="utf-8")


def _figures(decision: Decision) -> Iterator[tuple[str, str]]:
    statistics, comparison = decision.statistics, decision.comparison
    yield "episodes", f"{statistics.graded} of {statistics.planned} graded"
    yield "pass@1", str(statistics.pass_at_1 or "not enough")
    if not (comparison and (rates := comparison.rates)):
        return
    tasks, (before, after) = len(comparison.tasks), rates
    yield "baseline", f"{before:.1%} then, {after:.1%} now, on {tasks} task{'s' * (tasks != 1)}"
    chance = max(comparison.p_value or 0.0, 0.0001)
    yield "paired test", f"p {'=' if chance > 0.0001 else '<'} {chance:.4f}"
    if (drop := comparison.detectable_drop) is None:
        yield "detectable", "no drop: the baseline has too few passes on these tasks"
    else:
        yield "detectable", f"a drop of about {drop * 100:.1f} points, {POWER:.0%} of the time"


def _lists(comparison: Comparison | None) -> list[tuple[str, list[str]]]:
    if comparison is None:
        return []
    lists = {
        "regressions": _flips(comparison.regressions),
        "fixes": _flips(comparison.fixes),
        "not graded": [_name(key) for key in comparison.ungraded],
        "changed": [f"{task}: {what}" for task, what in comparison.changed.items()],
        "new": [_name(key) for key in comparison.new],
        "not run": comparison.absent,
    }
    return [(title, rows) for title, rows in lists.items() if rows]


def _flips(pairs: Mapping[Cell, Pair]) -> list[str]:
    return [f"{_name(key)}: {before} -> {after}" for key, (before, after) in pairs.items()]


def _name(key: Cell) -> str:
    return f"{key[0]}[{key[1]}-v{key[2]}]"


def _cut(rows: list[str], most: int) -> list[str]:
    return rows if len(rows) <= most else [*rows[:most], f"and {len(rows) - most} more"]


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$#!@:]|(?<=www)\.", r"\\\g<0>", _printable(text))


def _code(text: str) -> str:
    """A code span, whose fence is longer than any run of backticks inside."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {_printable(text)} {fence}" if "`" in text else f"`{_printable(text)}`"
