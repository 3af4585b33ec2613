"""Further trials of what flipped, in a second pytest process with the user's own arguments.

They are saved as a run of their own, inside the first, so that they are in none of its figures.
This module is also the plugin that makes the second process run those trials and nothing else.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import pytest

from pytest_cowork._errors import SetupError
from pytest_cowork._gate.comparison import Cell
from pytest_cowork._identity import Identity
from pytest_cowork._results.durable import replace_file
from pytest_cowork._results.folder import encode
from pytest_cowork._results.statistics import measure
from pytest_cowork._results.stored import Line, StoredRun, identity
from pytest_cowork._settings import SETTINGS

FOLDER = "confirm"
LOG = "confirm.log"

_GATE_OPTIONS = ("baseline", "min_pass", "must_pass", "strict", "confirm")


def run_further_trials(config: pytest.Config, run: StoredRun, cells: Iterable[Cell]) -> list[Line]:
    """Every trial that was asked for. Raises `SetupError` if some could not be run."""
    settings, out = config.stash[SETTINGS], run.path / FOLDER
    first = 1 + max(line["trial"] for line in run.lines)
    asked = [
        Identity(*key, trial) for key in cells for trial in range(first, first + settings.confirm)
    ]
    ours = [
        *("-p", __name__, f"--cowork-out={out}", f"--cowork-trials={first + settings.confirm}"),
        *(f"--cowork-only={each.task}[{each.label}]" for each in asked),
    ]
    if settings.max_cost is not None:
        if (left := round(settings.max_cost - (measure(run.lines).cost or 0), 6)) <= 0:
            raise SetupError("the cost limit is spent")
        ours.append(f"--cowork-max-cost={left:f}")
    _run_pytest(config, ours, run.path / LOG)
    if not (out / "run.json").is_file():
        raise SetupError(f"see {run.path / LOG}")
    further = StoredRun.open(out)
    # Chosen by their results, so never a baseline.
    manifest = further.manifest | {"partial": "further trials"}
    replace_file(out / "run.json", encode(manifest, indent=2))
    saved = {identity(line): line for line in further.lines}
    if not saved.keys() >= set(asked):
        raise SetupError(f"see {run.path / LOG}")
    return [saved[each] for each in asked]


def _run_pytest(config: pytest.Config, ours: list[str], log: Path) -> None:
    given = config.invocation_params.args
    end = given.index("--") if "--" in given else len(given)
    with tempfile.TemporaryDirectory() as cache, log.open("ab") as output:
        same_project = [f"--rootdir={config.rootpath}", f"--override-ini=cache_dir={cache}"]
        subprocess.run(
            [sys.executable, "-m", "pytest", *given[:end], *same_project, *ours, *given[end:]],
            cwd=config.invocation_params.dir,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            check=False,
        )


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--cowork-only", action="append", default=[], help="an episode to run")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    """Undo whatever would select otherwise, stop early, judge, or overwrite the first JUnit."""
    options = vars(config.option)
    options.update({f"cowork_{name}": "" for name in (*_GATE_OPTIONS, "shard")})
    options.update(keyword="", maxfail=0, xmlpath=None, usepdb=False)
    # A resumed run continues its further trials, and gets no second try at them.
    options.update(cowork_resume=Path(options["cowork_out"], "run.json").is_file())
    config.args = [argument.partition("::")[0] for argument in config.args]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    asked = set(config.getoption("cowork_only"))
    items[:] = [item for item in items if item.name in asked]


def pytest_runtest_setup(item: pytest.Item) -> None:
    """An agent is kept out of `out`. The first run must be hidden too: it holds these answers."""
    settings = item.config.stash[SETTINGS]
    if settings.out:
        first_run = Path(item.config.getoption("cowork_out")).parent
        item.config.stash[SETTINGS] = settings._replace(out=first_run)
