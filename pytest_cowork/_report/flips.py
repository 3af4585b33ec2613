"""What `cowork compare` says of two runs, as a JSON document and as text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pytest_cowork._gate.comparison import Cell, Comparison, compare
from pytest_cowork._gate.significance import LEVEL, POWER, Pair, is_worse
from pytest_cowork._results.folder import FORMAT
from pytest_cowork._results.statistics import Result, cell, grouped, is_graded, measure
from pytest_cowork._results.stored import StoredRun

Json = dict[str, Any]

_SIDES = ("a", "b")
_EPISODES_PRINTED = 3
_NAMES_PRINTED = 20
_CONCLUSIONS = {
    "worse": "B is worse than A.",
    "better": "B is better than A.",
    "undecided": "Chance could explain the difference.",
}


def flips(a: StoredRun, b: StoredRun) -> Json:
    forward, backward = compare(a, b), compare(b, a)
    runs = dict(zip(_SIDES, (a, b), strict=True))
    cells = {side: grouped(run.lines, cell) for side, run in runs.items()}

    def flip(key: Cell, pair: Pair) -> Json:
        return _problem(key) | {
            side: tally._asdict()
            | {"episodes": [_episode(runs[side], x) for x in cells[side][key]]}
            for side, tally in zip(_SIDES, pair, strict=True)
        }

    return {
        "format": FORMAT,
        **{side: _run(run) for side, run in runs.items()},
        "test": _test(forward, backward),
        "regressions": [flip(*item) for item in forward.regressions.items()],
        "fixes": [flip(*item) for item in forward.fixes.items()],
        "left_out": list(_left_out(forward, cells)),
    }


def as_text(document: Json) -> Iterator[str]:
    for side in _SIDES:
        run = document[side]
        graded = f"{run['graded']} of {run['planned']} graded"
        yield f"{side.upper()}  {run['path']}  {run['agent']}  {graded}"
    yield ""
    yield from _test_text(document["test"])
    for title, name, statuses in (
        ("Worse in B", "regressions", ("passed", "failed")),
        ("Better in B", "fixes", ("failed", "passed")),
    ):
        yield from ("", f"{title}: {len(document[name])}")
        for flip in document[name]:
            yield from _flip_text(flip, statuses)
    if document["left_out"]:
        yield from ("", f"Left out: {len(document['left_out'])}")
    for why, problems in grouped(document["left_out"], lambda problem: problem["why"]).items():
        more = len(problems) - _NAMES_PRINTED
        names = ", ".join(map(_name, problems[:_NAMES_PRINTED]))
        yield f"  {why}: {names}" + (f" and {more} more" if more > 0 else "")


def _run(run: StoredRun) -> Json:
    figures = measure(run.lines, run.manifest.get("planned"))
    counts = {"graded": figures.graded, "planned": figures.planned}
    return {"path": str(run.path), "agent": run.manifest.get("agent"), **counts}


def _test(forward: Comparison, backward: Comparison) -> Json | None:
    """The gate's test, once in each direction. None if the runs graded nothing in common."""
    if forward.rates is None:
        return None
    directions = {"worse": forward, "better": backward}
    found = (name for name, way in directions.items() if is_worse(way.pairs.values()))
    return {
        "tasks": len(forward.tasks),
        "problems": len(forward.pairs),
        "pass_at_1": dict(zip(_SIDES, forward.rates, strict=True)),
        "p_worse": forward.p_value,
        "p_better": backward.p_value,
        "conclusion": next(found, "undecided"),
        "detectable_drop": forward.detectable_drop,
    }


def _left_out(
    comparison: Comparison, cells: Mapping[str, Mapping[Cell, Sequence[Result]]]
) -> Iterator[Json]:
    """Each problem that is in no pair, and each pair that lacks some of its trials."""
    for key in sorted({key for side in cells.values() for key in side}):
        if key[0] in comparison.changed:
            yield _problem(key) | {"why": f"{comparison.changed[key[0]]} changed"}
            continue
        gaps = [f"{gap} in {s.upper()}" for s in _SIDES if (gap := _gap(cells[s].get(key, ())))]
        if gaps:
            extent = "some trials, " if key in comparison.pairs else ""
            yield _problem(key) | {"why": extent + "; ".join(gaps)}


def _gap(lines: Sequence[Result]) -> str:
    causes = {f"{x['status']} ({x['stop_reason']})" for x in lines if not is_graded(x)}
    return ", ".join(sorted(causes)) if lines else "not run"


def _problem(key: Cell) -> Json:
    return dict(zip(("task", "lang", "variant"), key, strict=True))


def _episode(run: StoredRun, line: Result) -> Json:
    folder = run.folder(dict(line))
    verdict = {name: line[name] for name in ("trial", "status", "score", "stop_reason")}
    return verdict | {"path": str(folder) if folder.is_dir() else None}


def _test_text(test: Json | None) -> Iterator[str]:
    if test is None:
        yield "No unchanged task was graded in both runs, so there is no test."
        return
    rates, drop = test["pass_at_1"], test["detectable_drop"]
    shared = f"{test['tasks']} task(s) in both"
    yield f"pass@1       {rates['a']:.1%} -> {rates['b']:.1%}, on the {shared}"
    chances = f"p = {test['p_worse']:.3g} for worse, p = {test['p_better']:.3g} for better"
    yield f"paired test  {chances}; each is one-sided, at {LEVEL:.0%}"
    yield f"conclusion   {_CONCLUSIONS[test['conclusion']]}"
    if drop is None:
        yield "sensitivity  too few passes in A to detect any drop"
    else:
        yield f"sensitivity  a drop of {drop * 100:.0f} points is caught {POWER:.0%} of the time"


def _flip_text(flip: Json, statuses: tuple[str, str]) -> Iterator[str]:
    """`statuses` says which of A's episodes, and which of B's, show the change."""
    a, b = (flip[side] for side in _SIDES)
    yield f"  {_name(flip)}  {a['passes']}/{a['trials']} -> {b['passes']}/{b['trials']}"
    for side, status in zip(_SIDES, statuses, strict=True):
        paths = [x["path"] for x in flip[side]["episodes"] if x["status"] == status and x["path"]]
        for path in paths[:_EPISODES_PRINTED] or ["(not saved)"]:
            yield f"    {side.upper()} {status}  {path}"


def _name(problem: Result) -> str:
    return f"{problem['task']}[{problem['lang']}-v{problem['variant']}]"
