"""Trying upstream tasks, and saying what was found. They get no certificate."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pytest_cowork._certify.upstream import Audit, audit
from pytest_cowork._jobs import Crew, Failure
from pytest_cowork._task import Plan, Task

# A task lists these mostly for what the agent must leave in them, which no file can stand for.
_WRITTEN_TO = (
    *("emails", "google_calendar", "google_sheet"),
    *("forms", "google_forms", "notion", "teamly"),
)
_NO_DUMP = "Give the data with --dump=FILE, or try those tasks anyway with --without-dump."


def audits(tasks: Sequence[Task], crew: Crew, most: int) -> Iterator[tuple[Task, Audit]]:
    """Each as it arrives, with at most so many damaged copies tried."""
    plans = [Plan(task, task.language or "en") for task in tasks]
    for plan, result in crew.run(audit, str(most), plans):
        if isinstance(result, Failure):
            yield plan.task, Audit(stopped="error", message=result.message)
        else:
            yield plan.task, Audit(**result)


def is_faulty(found: Audit) -> bool:
    """To pass on the ground truth is no fault: it is right for a task that asks only for files."""
    return bool(found.passes_idle or found.damaged_passing or found.stopped == "error")


def findings(results: Mapping[Task, Audit]) -> Iterator[str]:
    names = Counter(task.name for task in results)
    for task in sorted(results, key=lambda task: task.path):
        name = task.name if names[task.name] == 1 else f"{task.name} [{task.language}]"
        for label, text in _findings(task, results[task]):
            yield f"{label:<8} {name}: {textwrap.indent(text, '    ').lstrip()}"


def _findings(task: Task, found: Audit) -> Iterator[tuple[str, str]]:
    if found.passes_idle:
        yield "idle", "passes when nothing is done"
    if found.passes_ground_truth:
        others = ", ".join(server for server in task.servers if server in _WRITTEN_TO)
        though = f", though it lists {others}" if others else ""
        yield "truth", f"passes on the ground-truth files alone{though}"
    # A text may have one figure in several places, each of which is a copy of its own.
    alike = Counter(f"{each['place']}: {each['what']}" for each in found.damaged_passing)
    for what, count in alike.items():
        times = f" ({count} such copies)" if count > 1 else ""
        yield "damage", f"{' '.join(what.split())}, and it still passes{times}"
    for problem in found.unaltered:
        yield "untried", f"damage inside {problem}"
    if found.stopped:
        yield "error" if found.stopped == "error" else "untried", found.message


def totals(results: Sequence[Audit], most: int) -> Iterator[str]:
    stopped = Counter(found.stopped for found in results)
    yield f"upstream tasks        {len(results):,}"
    yield f"pass when idle        {_share([found.passes_idle for found in results])}"
    yield f"pass on ground truth  {_share([found.passes_ground_truth for found in results])}"
    if most:
        tried = sum(found.damaged for found in results)
        passing = [len(found.damaged_passing) for found in results if found.damaged]
        yield f"pass with damage      {_share([count > 0 for count in passing])}"
        yield f"damaged copies        {tried:,} (at most {most} a task), {sum(passing):,} passed"
    yield f"no ground truth       {stopped['no_ground_truth']:,}"
    yield f"no dump               {stopped['no_dump']:,}"
    yield f"errors                {stopped['error']:,}"
    if stopped["no_dump"]:
        yield _NO_DUMP


def _share(verdicts: Sequence[bool | None]) -> str:
    return f"{verdicts.count(True):,} of {len(verdicts) - verdicts.count(None):,} tried"
