"""Show how hard each task is for the models of saved runs, and which keys to suspect.

A task is calibrated when three models or more have three finished trials each, and all of these
average between 0.2 and 0.8.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_cowork._cli.columns import aligned

if TYPE_CHECKING:
    from pytest_cowork._results.calibration import Calibration, Showing, TaskFigures

    _Named = dict[str, TaskFigures]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN_DIR")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    from pytest_cowork._results.calibration import calibrate
    from pytest_cowork._results.folder import FORMAT

    found = calibrate(options.runs)
    if options.json:
        print(json.dumps({"format": FORMAT, **asdict(found)}, indent=2))
    else:
        print("\n".join(_text(found)))
    return 0


def _text(found: Calibration) -> Iterator[str]:
    changed = {each.task for each in found.tasks if each.version > 1}
    tasks = {
        f"{each.task} (version {each.version})" if each.task in changed else each.task: each
        for each in found.tasks
    }
    sections = {
        "Models": [f"M{n}  {m.name}: {', '.join(m.runs)}" for n, m in enumerate(found.models, 1)],
        "Mean score (finished trials)": _table(tasks, [model.name for model in found.models]),
        "Every model fails, so suspect the key": _unanimous(tasks, "fails"),
        "Every model passes": _unanimous(tasks, "passes"),
        "Changed between runs": (
            f"{name}: {', '.join(each.runs)}"
            for name, each in tasks.items()
            if each.task in changed
        ),
        "Checks not looked at, for want of episodes' folders": (
            name
            for name, each in tasks.items()
            if not each.checks and any(showing.finished for showing in each.models.values())
        ),
        "Episodes that do not count": _episodes_apart(tasks),
        "Runs that do not count": [f"{path}: {why}" for path, why in found.runs_apart.items()],
    }
    for title, lines in sections.items():
        if indented := [f"  {line}" for line in lines]:
            yield from (title, *indented, "")
    bands = Counter(each.band for each in found.tasks)
    yield (
        f"{bands['calibrated']} calibrated, {bands['outside']} outside the band, "
        f"{bands['not enough']} with not enough evidence"
    )


def _table(tasks: _Named, models: Sequence[str]) -> list[str]:
    rows = [["TASK", *(f"M{n}" for n in range(1, len(models) + 1)), "SPREAD", "BAND"]]
    for name, each in tasks.items():
        scores = [_score(each.models.get(model)) for model in models]
        spread = "-" if each.spread is None else f"{each.spread:.2f}"
        rows.append([name, *scores, spread, _band(each)])
    return aligned(rows) if tasks else []


def _band(task: TaskFigures) -> str:
    if task.why:
        return f"{task.band}: {task.why}"
    return f"{task.band}, but no model ever passes" if task.every_model == "fails" else task.band


def _score(showing: Showing | None) -> str:
    if showing is None or showing.mean_score is None:
        return "-"
    return f"{showing.mean_score:.2f} ({showing.finished})"


def _unanimous(tasks: _Named, outcome: str) -> Iterator[str]:
    for name, each in tasks.items():
        if each.every_model == outcome:
            yield f"{name}: the whole task"
        if each.every_model != "passes":
            for check in (check for check in each.checks if check.every_model == outcome):
                yield f"{name}: {check.check}, in {check.episodes} episodes"


def _episodes_apart(tasks: _Named) -> Iterator[str]:
    for name, each in tasks.items():
        for model, showing in each.models.items():
            if counts := [f"{count} {reason}" for reason, count in showing.apart.items()]:
                yield f"{name}, {model}: {', '.join(counts)}"
