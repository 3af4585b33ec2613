"""Tasks that are one piece of work with other nouns."""

import ast
import itertools
import re
from collections.abc import Hashable, Iterator, Sequence

from pytest_cowork._task import Task

# The share of short runs, of words or of syntax, that two tasks have in common.
_PROMPTS_ALIKE = 0.6
_SOLUTIONS_ALIKE = 0.85


def twins(tasks: Sequence[Task], others: Sequence[Task]) -> Iterator[tuple[Task, str]]:
    """Each of `tasks` that has a twin among all of them, with what is alike."""
    everyone = {task.path: task for task in (*others, *tasks)}.values()
    for what, measure, limit in (
        ("prompt", _prompt, _PROMPTS_ALIKE),
        ("solution", _solution, _SOLUTIONS_ALIKE),
    ):
        runs = {task.path: measure(task) for task in everyone}
        for task, other in itertools.product(tasks, everyone):
            mine, theirs = runs[task.path], runs[other.path]
            if (
                task.path != other.path
                and mine
                and (share := len(mine & theirs) / len(mine | theirs)) >= limit
            ):
                yield task, f"its {what} is {share:.0%} the same as that of {other.name}"


def _prompt(task: Task) -> set[Hashable]:
    text = min(task.path.glob("docs/task*.md")).read_text(encoding="utf-8-sig", errors="replace")
    return _runs(re.findall(r"\w+", re.sub(r"\{\{.*?\}\}|\d+", "0", text.casefold())), 3)


def _solution(task: Task) -> set[Hashable]:
    """Without variables' names and constants, but with the tools that it calls."""
    try:
        tree = ast.parse((task.path / "solution" / "main.py").read_bytes())
    except (OSError, SyntaxError, ValueError):
        return set()
    return _runs(list(_syntax(tree)), 6)


def _syntax(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.expr_context):
        return
    yield getattr(node, "attr", None) or type(node).__name__
    if isinstance(node, ast.Await) and isinstance(node.value, ast.Call):
        yield from (str(a.value) for a in node.value.args[:2] if isinstance(a, ast.Constant))
    for child in ast.iter_child_nodes(node):
        yield from _syntax(child)


def _runs(items: list[str], length: int) -> set[Hashable]:
    return set(zip(*(items[start:] for start in range(length)), strict=False))
