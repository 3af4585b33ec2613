"""How hard each task is for the models of some runs. docs/calibration.md has the rules."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from statistics import fmean
from typing import Literal

from pytest_cowork._gate.content import what_changed
from pytest_cowork._grading import collateral
from pytest_cowork._results.merging import why_partial
from pytest_cowork._results.statistics import grouped, has_passed, is_graded
from pytest_cowork._results.stored import Line, StoredRun, read_document
from pytest_cowork._results.worlds import name_in, products_of, worlds_in

MODELS = 3
TRIALS = 3
LOW, HIGH = 0.2, 0.8

Agreement = Literal["fails", "passes", "differs", "not enough"]
Band = Literal["calibrated", "outside", "not enough"]


@dataclass(frozen=True)
class Model:
    name: str
    runs: list[str]


@dataclass(frozen=True)
class Showing:
    """One model on one task. `apart` counts its other episodes by why they stopped."""

    finished: int
    passed: int
    mean_score: float | None
    apart: dict[str, int]


@dataclass(frozen=True)
class CheckFigures:
    check: str
    episodes: int
    passed: int
    every_model: Agreement


@dataclass(frozen=True)
class TaskFigures:
    task: str
    version: int
    """Counted from 1, in the order of the runs' starts."""
    task_digest: str | None
    runs: list[str]
    models: dict[str, Showing]
    spread: float | None
    every_model: Agreement
    band: Band
    why: str | None
    checks: list[CheckFigures]


@dataclass(frozen=True)
class Calibration:
    models: list[Model]
    tasks: list[TaskFigures]
    runs_apart: dict[str, str]
    """Each run that does not count, and why."""


@dataclass(frozen=True)
class _Share:
    """What one run holds of one version of a task."""

    model: str
    run: StoredRun
    digest: str | None
    lines: list[Line]


@dataclass(frozen=True)
class _Sitting:
    """A finished episode. Without its folder it has no checks."""

    model: str
    line: Line
    checks: list[tuple[str, bool]]


def calibrate(paths: Sequence[Path]) -> Calibration:
    runs = [StoredRun.open(path) for path in {path.resolve(): path for path in paths}.values()]
    apart = dict(_runs_apart(runs))
    counted = [run for run in runs if str(run.path) not in apart]
    models = _models(sorted(counted, key=lambda run: run.manifest.get("started", "")))
    shares = [share for name, own in models.items() for run in own for share in _shares(name, run)]
    by_task: dict[str, list[_Share]] = defaultdict(list)
    for share in sorted(shares, key=lambda share: share.run.manifest.get("started", "")):
        by_task[share.lines[0]["task"]].append(share)
    return Calibration(
        [Model(name, [str(run.path) for run in own]) for name, own in models.items()],
        [
            _task(task, number, version)
            for task in sorted(by_task)
            for number, version in enumerate(_versions(by_task[task]), 1)
        ],
        apart,
    )


def _runs_apart(runs: Sequence[StoredRun]) -> Iterator[tuple[str, str]]:
    holders: dict[object, Path] = {}
    # A merged run goes first, so that it counts in place of its parts.
    for run in sorted(runs, key=lambda run: -len(run.manifest.get("merged_from", ()))):
        agent = run.manifest.get("agent") or ""
        origins = run.manifest.get("merged_from") or [run.manifest.get("id", run.path)]
        if agent in ("oracle", "noop", "naive") or agent.startswith("replay:"):
            yield str(run.path), f"{agent} is not a model"
        elif reason := why_partial(run):
            yield str(run.path), f"it is not a whole run ({reason})"
        elif not any(map(is_graded, run.lines)):
            yield str(run.path), "none of its episodes was graded"
        elif holder := next(filter(None, map(holders.get, origins)), None):
            yield str(run.path), f"it shares episodes with {holder}"
        else:
            holders |= dict.fromkeys(origins, run.path)


def _models(runs: Sequence[StoredRun]) -> dict[str, list[StoredRun]]:
    """Runs by model. Models that differ only in their settings are numbered."""
    alike: dict[tuple[str, str, str], list[StoredRun]] = defaultdict(list)
    for run in runs:
        agent, version = run.manifest.get("agent"), run.manifest.get("agent_version")
        settings = json.dumps(run.manifest.get("agent_settings"), sort_keys=True)
        alike[agent or "unnamed", version or "", settings].append(run)
    models: dict[str, list[StoredRun]] = {}
    for (agent, version, _), own in alike.items():
        name = plain = f"{agent} {version}".strip()
        number = 1
        while name in models:
            name = f"{plain} ({(number := number + 1)})"
        models[name] = own
    return models


def _shares(model: str, run: StoredRun) -> Iterator[_Share]:
    # The line of an episode whose worker died has no digest of its own.
    usual = run.manifest.get("tasks", {})
    groups = grouped(run.lines, lambda x: (x["task"], x.get("task_digest") or usual.get(x["task"])))
    for (_, digest), lines in groups.items():
        yield _Share(model, run, digest, [dict(line) for line in lines])


def _versions(shares: Sequence[_Share]) -> list[list[_Share]]:
    versions: list[list[_Share]] = []
    for share in shares:
        same = next((v for v in versions if all(_alike(share, other) for other in v)), None)
        if same is None:
            versions.append([share])
        else:
            same.append(share)
    return versions


def _alike(one: _Share, other: _Share) -> bool:
    """Whether both had the same task, and the same world as far as its servers show it."""
    ours, theirs = one.run.manifest, other.run.manifest
    name = name_in([*one.lines, *other.lines])
    return one.digest == other.digest and not any(
        what_changed(one.lines, other.lines, *(products_of(m, lang, name) for m in (ours, theirs)))
        for lang in {world.lang for world in worlds_in(ours)}
    )


def _task(task: str, version: int, shares: Sequence[_Share]) -> TaskFigures:
    lines: dict[str, list[Line]] = defaultdict(list)
    for share in shares:
        lines[share.model] += share.lines
    models = {model: _showing(own) for model, own in lines.items()}
    means = {
        model: showing.mean_score
        for model, showing in models.items()
        if showing.finished >= TRIALS and showing.mean_score is not None
    }
    sittings = [
        _Sitting(share.model, line, _saved_checks(share.run.folder(line)))
        for share in shares
        for line in filter(_finished, share.lines)
    ]
    band, why = _band(means)
    return TaskFigures(
        task=task,
        version=version,
        task_digest=shares[0].digest,
        runs=[str(share.run.path) for share in shares],
        models=models,
        spread=round(max(means.values()) - min(means.values()), 9) if len(means) > 1 else None,
        every_model=_agreement([(each.model, has_passed(each.line)) for each in sittings]),
        band=band,
        why=why,
        checks=_checks(sittings),
    )


def _finished(line: Line) -> bool:
    return is_graded(line) and line["stop_reason"] == "done"


def _showing(lines: Sequence[Line]) -> Showing:
    scores = [line["score"] for line in lines if _finished(line)]
    return Showing(
        finished=len(scores),
        passed=sum(has_passed(line) for line in lines if _finished(line)),
        # Rounded, or three scores of 0.8 would average just above the band.
        mean_score=round(fmean(scores), 9) if scores else None,
        apart=dict(Counter(line["stop_reason"] for line in lines if not _finished(line))),
    )


def _band(means: dict[str, float]) -> tuple[Band, str | None]:
    """From the mean scores of the models that have enough trials."""
    if len(means) < MODELS:
        return "not enough", f"{len(means)} of {MODELS} models have {TRIALS} finished trials"
    sides = {
        "hard": [model for model, mean in means.items() if mean < LOW],
        "easy": [model for model, mean in means.items() if mean > HIGH],
    }
    reasons = [f"too {side} for {', '.join(models)}" for side, models in sides.items() if models]
    return ("outside", "; ".join(reasons)) if reasons else ("calibrated", None)


def _agreement(outcomes: Sequence[tuple[str, bool]]) -> Agreement:
    """From each episode's model, and whether it passed."""
    passes = {passed for _, passed in outcomes}
    if len(passes) > 1:
        return "differs"
    trials = Counter(model for model, _ in outcomes)
    if sum(count >= TRIALS for count in trials.values()) < MODELS:
        return "not enough"
    return "passes" if True in passes else "fails"


def _saved_checks(folder: Path) -> list[tuple[str, bool]]:
    path = folder / "eval_res.json"
    checks = read_document(path).get("checks", ()) if path.is_file() else ()
    return [(check["check"], check["passed"]) for check in checks]


def _checks(sittings: Sequence[_Sitting]) -> list[CheckFigures]:
    figures = []
    # An episode that passed has passed its checks, even if its folder is gone.
    unsaved = [(each.model, True) for each in sittings if not each.checks and has_passed(each.line)]
    for name, outcomes in _lined_up([each for each in sittings if each.checks]):
        outcomes += unsaved
        passed = sum(passed for _, passed in outcomes)
        # Most agents do no harm, so that they all do none says nothing of the task.
        if name != collateral.NAME or passed < len(outcomes):
            figures.append(CheckFigures(name, len(outcomes), passed, _agreement(outcomes)))
    return figures


def _lined_up(sittings: Sequence[_Sitting]) -> Iterator[tuple[str, list[tuple[str, bool]]]]:
    """Each check across languages and variants, with each episode's model and outcome.

    A name that every episode has stands for itself. The others hold an address, a title or an id,
    and are grouped by kind, which is their first word. A group is told apart by position if it is
    as large in every episode, and otherwise passes in an episode when all of it does.
    """
    names = Counter(name for each in sittings for name in dict(each.checks))
    groups: dict[str, dict[int, list[tuple[str, bool]]]] = defaultdict(lambda: defaultdict(list))
    for at, sitting in enumerate(sittings):
        for name, passed in sitting.checks:
            group = name if names[name] == len(sittings) else f"{name.partition(' ')[0]} *"
            groups[group][at].append((name, passed))
    for members in groups.values():
        label = _pattern(name for checks in members.values() for name, _ in checks)
        rows = [(sittings[at].model, [ok for _, ok in checks]) for at, checks in members.items()]
        size, *other_sizes = {len(passes) for _, passes in rows}
        if other_sizes:
            yield f"{label} (all of them)", [(model, all(passes)) for model, passes in rows]
            continue
        for n in range(size):
            position = f" ({n + 1} of {size})" if size > 1 else ""
            yield label + position, [(model, passes[n]) for model, passes in rows]


def _pattern(names: Iterable[str]) -> str:
    """The one name, or the words that they all begin with and a star."""
    distinct = set(names)
    if len(distinct) == 1:
        return distinct.pop()
    columns = zip(*map(str.split, distinct), strict=False)
    return " ".join([*(c[0] for c in takewhile(lambda c: len(set(c)) == 1, columns)), "*"])
