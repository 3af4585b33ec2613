"""Prove that tasks are solvable, and that their graders catch wrong answers.

Each task is tried in its languages on three variants. One that passes gets a certificate.json, and
is not tried again until it, the world or the grader changes. Exits with 1 if any is not certified.

A task of Cowork Bench or Toolathlon-GYM has no solution and gets no certificate. Its evaluator is
tried on doing nothing, on the ground-truth files, and on damaged copies of those. Exits with 1 if
doing nothing or a damaged copy passes, or on an error.
"""

import argparse
import json
import os
import statistics
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_cowork._cli.options import (
    add_crew,
    add_dump,
    add_selection,
    crew_of,
    dump_of,
    selection_of,
)
from pytest_cowork._cli.progress import Progress
from pytest_cowork._cli.project import Project, default_tasks
from pytest_cowork._errors import SetupError
from pytest_cowork._task import Task

if TYPE_CHECKING:
    from pytest_cowork._certify.session import Outcome

_SHOWN = 12
_DAMAGED = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="default: tasks/")
    add_selection(parser)
    add_crew(parser)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--force", action="store_true", help="try even those that are up to date")
    which.add_argument("--check", action="store_true", help="try none; exit with 1 if any is stale")
    which.add_argument(
        "--sample",
        type=int,
        metavar="N",
        help="try only the tasks that were edited, and N others that change by the day",
    )
    upstream = parser.add_argument_group("upstream tasks")
    add_dump(upstream)
    upstream.add_argument(
        "--max-damage",
        type=int,
        default=_DAMAGED,
        metavar="N",
        help=f"damaged copies to try for each task; 0 is quickest (default: {_DAMAGED})",
    )
    upstream.add_argument("--json", metavar="FILE", help="write a line of JSON for each task")


def run(options: argparse.Namespace) -> int:
    if options.max_damage < 0:
        raise SetupError(f"--max-damage must be 0 or more, not {options.max_damage}.")
    if not options.paths and not Path("tasks").is_dir():
        raise SetupError("There is no tasks/ here. Give a path, or run `cowork init`.")
    project = Project.collect(
        [*(options.paths or ["tasks"]), *selection_of(options)],
        {"--cowork-dump": options.dump},
    )
    if not project.tasks and not project.broken:
        raise SetupError("There is no task there. `cowork tasks` lists them.")
    ours = [task for task in project.tasks if not task.checkout]
    upstream = [task for task in project.tasks if task.checkout]
    if options.json and (options.check or not upstream):
        raise SetupError("--json is for upstream tasks, and none would be tried. Leave it out.")
    if options.check and upstream and not ours:
        raise SetupError("Upstream tasks have no certificate to check. Leave out --check.")
    if ours or not upstream:
        failed = _certify(ours, project, options)
    else:
        failed = bool(project.broken)
        _print_broken(project)
    if upstream and options.check:
        print(f"upstream tasks left out, as they have no certificate: {len(upstream):,}")
    elif upstream:
        failed |= _audit(upstream, options)
    return int(failed)


def _audit(tasks: list[Task], options: argparse.Namespace) -> bool:
    from pytest_cowork._certify.upstream_report import audits, findings, is_faulty, totals

    if options.sample is not None:
        tasks = _choose({task: [] for task in tasks}, options)
    crew = crew_of(options, *dump_of(options))
    progress, results = Progress("trying", len(tasks)), {}
    with Path(options.json or os.devnull).open("w", encoding="utf-8") as lines:
        for task, found in audits(tasks, crew, options.max_damage):
            results[task] = found
            line = {"task": task.name, "lang": task.language, **asdict(found)}
            print(json.dumps(line, ensure_ascii=False), file=lines, flush=True)
            progress.step(task.name)
    print(*findings(results), *totals([*results.values()], options.max_damage), sep="\n")
    return any(map(is_faulty, results.values()))


def _certify(tasks: list[Task], project: Project, options: argparse.Namespace) -> bool:
    from pytest_cowork._certify import certificate
    from pytest_cowork._certify.session import certify, plans_of

    hashes = {task: certificate.hashes(task, project.hooks[task]) for task in tasks}
    stale = {task: certificate.staleness(task, hashes[task]) for task in tasks}
    chosen = _choose(stale, options)
    progress = Progress("certifying", 2 * sum(len(plans_of(task)) for task in chosen))
    outcomes = certify(chosen, _neighbours(project), crew_of(options), progress.step)

    for outcome in [each for each in outcomes if each.skipped]:
        print(f"skipped  {outcome.task.name}: {outcome.skipped}")
        outcomes.remove(outcome)
    for outcome in outcomes:
        if outcome.faults:
            certificate.revoke(outcome.task)
            print("\n".join(_explain(outcome)), end="\n\n")
        else:
            certificate.issue(outcome.task, hashes[outcome.task], outcome.findings())
    _print_broken(project)
    left = {task: why for task, why in stale.items() if why and task not in chosen}
    for task, why in left.items():
        reason = "never certified" if why == [*hashes[task]] else f"{' and '.join(why)} changed"
        print(f"stale  {task.name}: {reason}")
    failed = sum(bool(outcome.faults) for outcome in outcomes) + len(project.broken)
    current = [task for task, why in stale.items() if not why and task not in chosen]
    totals: Counter[str] = Counter()
    for counts in (*(o.counts() for o in outcomes), *map(certificate.counts, current)):
        totals.update(counts)
    print("\n".join(_summary(outcomes, totals)))
    passed = sum(not outcome.faults for outcome in outcomes)
    print(
        f"{passed} certified, {len(current)} up to date, {len(left)} stale, {failed} not certified"
    )
    return bool(failed or (left and options.check))


def _print_broken(project: Project) -> None:
    for place, problem in project.broken.items():
        print(f"FAILED {place}\n{textwrap.indent(problem, '  ')}\n")


def _choose(stale: dict[Task, list[str]], options: argparse.Namespace) -> list[Task]:
    if options.check:
        return []
    if options.sample is None:
        return [task for task, why in stale.items() if why or options.force]
    edited = [task for task, why in stale.items() if "task" in why]
    others = [task for task in stale if task not in edited]
    count = max(0, min(options.sample, len(others)))
    first = datetime.now(UTC).toordinal() * count
    return edited + [others[(first + n) % len(others)] for n in range(count)]


def _neighbours(project: Project) -> list[Task]:
    """A task must differ from the project's others too, not only from those certified with it."""
    others = Project.collect([str(default_tasks())]).tasks if Path("tasks").is_dir() else []
    return [task for task in (*others, *project.tasks) if not task.checkout]


def _explain(outcome: "Outcome") -> Iterator[str]:
    yield f"FAILED {outcome.task.name}"
    episodes: dict[tuple[str, str], list[str]] = defaultdict(list)
    for gate, episode, message in sorted(outcome.faults, key=lambda fault: fault[:2]):
        episodes[gate, message].append(episode)
    shown: Counter[str] = Counter()
    for (gate, message), where in episodes.items():
        shown[gate] += 1
        if shown[gate] <= _SHOWN:
            label = f"[{', '.join(dict.fromkeys(where))}] " if any(where) else ""
            yield f"  {gate}: {label}" + textwrap.indent(message, "    ").lstrip()
    for gate, count in shown.items():
        if count > _SHOWN:
            yield f"  {gate}: and {count - _SHOWN} more"


def _summary(outcomes: Sequence["Outcome"], totals: Counter[str]) -> Iterator[str]:
    faults = Counter(gate for o in outcomes for gate, episode, _ in o.faults if episode)
    yield f"episodes            {totals['episodes']:,}"
    yield f"damaged answers     {totals['damaged']:,}, of which {faults['damage']} passed"
    yield f"equivalent answers  {totals['equivalent']:,}, of which {faults['equivalent']} failed"
    yield f"exempt as ungraded  {totals['exempt']:,}"
    if scores := [o.shortcuts for o in outcomes if o.shortcuts]:
        from pytest_cowork._firm.shortcuts import MOST, SHORTCUTS

        best = max(each.get(name, 0) for each in scores for name in SHORTCUTS)
        yield f"best shortcut       {best:.2f}, and {MOST:g} is allowed"
    reports = [report for outcome in outcomes for report in outcome.reports.values()]
    if ratios := [report.seconds / report.oracle_seconds for report in reports]:
        typical = f"{statistics.median(ratios):.1f} times an oracle episode"
        yield f"time                {typical} (median; at most {max(ratios):.1f})"
