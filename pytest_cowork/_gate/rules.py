"""What the user asks of a run."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from pytest_cowork._errors import SetupError
from pytest_cowork._results.merging import require_whole, shard_of
from pytest_cowork._results.statistics import Result, is_graded
from pytest_cowork._results.stored import StoredRun

MUST_PASS_TAG = "must-pass"


@dataclass(frozen=True)
class Rules:
    baseline: StoredRun | None = None
    min_pass: float | None = None
    must_pass: frozenset[str] = frozenset()
    strict: bool = False

    @classmethod
    def read(
        cls, baseline: Path | None, min_pass: float | None, must_pass: str | None, strict: bool
    ) -> "Rules":
        names = frozenset(filter(None, map(str.strip, (must_pass or "").split(","))))
        return cls(_open_baseline(baseline) if baseline else None, min_pass, names, strict)

    def must_be_passed(self, line: Result) -> bool:
        return MUST_PASS_TAG in line.get("tags", ()) or bool(self.must_pass & names_of(line))

    def require_known(self, names: Collection[str]) -> None:
        """A misspelt name would protect nothing, and nobody would notice."""
        if unknown := sorted(self.must_pass.difference(names)):
            raise SetupError(
                f"{unknown[0]!r} must pass, but no task has that name or tag. "
                "`cowork tasks` lists them."
            )


def names_of(line: Result) -> set[str]:
    return {line["task"], *line.get("tags", ())}


def _open_baseline(path: Path) -> StoredRun:
    baseline = StoredRun.open(path)
    require_whole(baseline)
    if shard := shard_of(baseline):
        raise SetupError(
            f"{path} is only shard {shard[0]}/{shard[1]} of a run. "
            "Make a baseline of all its shards with `cowork merge`."
        )
    if not any(map(is_graded, baseline.lines)):
        raise SetupError(f"{path} has no graded episode. Choose another baseline.")
    return baseline
