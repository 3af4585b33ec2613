"""The runs of one report, and the names that they and their episodes go by in it."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_cowork._results.statistics import Result
from pytest_cowork._results.stored import StoredRun


@dataclass(frozen=True, eq=False)
class NamedRun:
    stored: StoredRun
    label: str
    """The agent, with the run's folder where two runs have the same one."""
    slug: str

    def place(self, line: Result) -> str:
        """An episode's path in a report or an export."""
        return f"{self.slug}/{slug(line['task'])}/{episode_name(line)}"


def open_runs(paths: Sequence[Path]) -> list[NamedRun]:
    """A folder that is given twice counts once."""
    runs = [StoredRun.open(path) for path in {path.resolve(): path for path in paths}.values()]
    agents = Counter(map(_agent, runs))
    named: list[NamedRun] = []
    for run in runs:
        name = folder = run.path.resolve().name
        number = 1
        while slug(name).casefold() in {other.slug.casefold() for other in named}:
            name = f"{folder}-{(number := number + 1)}"
        agent = _agent(run)
        named.append(NamedRun(run, f"{agent} ({name})" if agents[agent] > 1 else agent, slug(name)))
    return named


def episode_name(line: Result) -> str:
    return slug(f"{line['lang']}-v{line['variant']}-t{line['trial']}")


def slug(name: str) -> str:
    """One harmless part of a path or a URL. A name that had to change gets a hash to tell it by."""
    plain = re.sub(r"[^A-Za-z0-9_.-]+", "-", name)[:80].strip(".-")
    if plain and plain == name:
        return name
    return f"{plain}_{hashlib.sha256(name.encode(errors='backslashreplace')).hexdigest()[:8]}"


def _agent(run: StoredRun) -> str:
    agent, version = run.manifest.get("agent"), run.manifest.get("agent_version")
    return f"{agent or 'unnamed'} {version or ''}".strip()
