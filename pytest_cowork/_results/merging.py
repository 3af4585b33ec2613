"""One run out of the shards of a run, or out of repeated runs."""

import json
import shutil
import tempfile
import uuid
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pytest_cowork._errors import SetupError
from pytest_cowork._results.directory import rewrite_results
from pytest_cowork._results.folder import encode
from pytest_cowork._results.manifest import differences
from pytest_cowork._results.record import Record
from pytest_cowork._results.statistics import cell, is_graded
from pytest_cowork._results.stored import Line, StoredRun, identity, read_document
from pytest_cowork._results.worlds import as_fields, worlds_in
from pytest_cowork._settings import SHAPING, flag


def why_partial(run: StoredRun) -> str | None:
    """Why the run's episodes are not a fair sample. None if they are."""
    if reason := run.manifest.get("partial"):
        return str(reason)
    if not run.manifest.get("finished"):
        return "it never finished"
    if (missing := run.manifest.get("planned", 0) - len(run.lines)) > 0:
        return f"{missing} of its episodes have no result"
    return None


def require_whole(run: StoredRun) -> None:
    if reason := why_partial(run):
        raise SetupError(
            f"{run.path} is not a whole run ({reason}), so its pass rate is biased. "
            "Complete it with --cowork-resume, or run the tasks again."
        )


def shard_of(run: StoredRun) -> tuple[int, int] | None:
    shard = run.manifest.get("options", {}).get("shard")
    return (shard[0], shard[1]) if shard and shard[1] > 1 else None


def merge(runs: Sequence[StoredRun], out: Path, with_episodes: bool = False) -> StoredRun:
    """`out` appears whole or not at all."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise SetupError(f"{out} is not empty, and merging never overwrites. Choose another --out.")
    for run in runs:
        require_whole(run)
    _require_distinct(runs)
    sharded = any(map(shard_of, runs))
    if sharded:
        _require_each_shard_once(runs)
    _require_alike(runs, sharded)
    manifest, moves = _manifest(runs, sharded), list(_renumbered(runs, sharded))
    lines = sorted((new for _, _, new in moves), key=identity)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".merging-", dir=out.parent) as scratch:
        draft = StoredRun(Path(scratch, "run"), manifest, lines)
        draft.path.mkdir()
        (draft.path / "run.json").write_bytes(encode(manifest, indent=2))
        if with_episodes:
            for run, old, new in moves:
                _copy_episode(run.folder(old), draft.folder(new), new)
            rewrite_results(draft.path, lines)
        else:
            (draft.path / "results.jsonl").write_bytes(b"".join(map(encode, lines)))
        draft.path.rename(out)
    return StoredRun(out, manifest, lines)


def _origins(run: StoredRun) -> list[str]:
    """The id of each pytest run in it."""
    manifest = run.manifest
    return list(manifest.get("merged_from") or [manifest.get("id", manifest["finished"])])


def _require_distinct(runs: Sequence[StoredRun]) -> None:
    holders: dict[str, Path] = {}
    for run in runs:
        for origin in _origins(run):
            if origin in holders:
                raise SetupError(
                    f"{holders[origin]} and {run.path} hold the same run, whose episodes would "
                    "count twice. Give only one of them."
                )
            holders[origin] = run.path


def _require_each_shard_once(runs: Sequence[StoredRun]) -> None:
    remedy = "Merge the shards of each run by themselves, and then the results."
    shards = [shard_of(run) or (1, 1) for run in runs]
    count, given = max(count for _, count in shards), dict[int, Path]()
    for run, (index, of) in zip(runs, shards, strict=True):
        if of != count:
            raise SetupError(f"{run.path} is not one of {count} shards, as others are. {remedy}")
        if index in given:
            raise SetupError(f"{given[index]} and {run.path} are both shard {index}/{of}. {remedy}")
        given[index] = run.path
    if len(given) < count:
        missing = next(index for index in range(1, count + 1) if index not in given)
        raise SetupError(f"Shard {missing}/{count} is missing. Give all {count} shards.")
    holders: dict[object, Path] = {}
    for run in runs:
        for line in run.lines:
            if (first := holders.setdefault(identity(line), run.path)) != run.path:
                raise SetupError(
                    f"{first} and {run.path} both ran {line['task']}, so they are not shards of "
                    "one run. Give every shard the same tasks and options."
                )


def _require_alike(runs: Sequence[StoredRun], sharded: bool) -> None:
    seen: dict[str, tuple[Path, object]] = {}
    for run in runs:
        for name, value in _facts(run, sharded):
            path, first = seen.setdefault(name, (run.path, value))
            if any(differences(name, first, value)):
                raise SetupError(
                    f"{name} is {json.dumps(first)} in {path} and {json.dumps(value)} in "
                    f"{run.path}. Only runs of one agent on the same tasks can be merged."
                )
    for run in () if sharded else runs[1:]:
        ours, theirs = set(map(cell, run.lines)), set(map(cell, runs[0].lines))
        if odd := min(ours ^ theirs, default=None):
            has, lacks = (run, runs[0]) if odd in ours else (runs[0], run)
            raise SetupError(
                f"{has.path} has {odd[0]}[{odd[1]}-v{odd[2]}], and {lacks.path} does not. "
                "Repeat a run with the same tasks, or split one with --cowork-shard."
            )


def _facts(run: StoredRun, sharded: bool) -> Iterator[tuple[str, object]]:
    """All that must agree among the runs that state it."""
    manifest = run.manifest
    # A run learns its agent's name and settings from the first episode that reaches the agent.
    for name in ("agent", "agent_settings") if any(map(is_graded, run.lines)) else ():
        yield f"The {name.replace('_', ' ')}", manifest.get(name)
    yield "The agent version", manifest.get("agent_version")
    yield "The version of pytest-cowork", manifest.get("versions", {}).get("pytest-cowork")
    for name in SHAPING:
        if name != "shard" and (sharded or name != "trials"):
            yield flag(name), manifest.get("options", {}).get(name)
    for task, digest in manifest.get("tasks", {}).items():
        yield f"The hash of the task {task}", digest
    for line in run.lines:
        if "max_steps" in line:
            yield f"The limit of steps of the task {line['task']}", line["max_steps"]
    for world, (products, _) in worlds_in(manifest).items():
        for product, digest in products.items():
            yield f"The hash of the world's {product} in {world}", digest
        yield f"The list of the world's products in {world}", sorted(products)


def _renumbered(runs: Sequence[StoredRun], sharded: bool) -> Iterator[tuple[StoredRun, Line, Line]]:
    trials = Counter[tuple[str, str, int]]()
    for run in runs:
        for line in run.lines:
            trial = line["trial"] if sharded or len(runs) == 1 else trials[cell(line)]
            trials[cell(line)] += 1
            yield run, line, line | {"trial": trial, "dir": Record(*cell(line), trial).directory}


def _manifest(runs: Sequence[StoredRun], sharded: bool) -> dict[str, Any]:
    manifests = [run.manifest for run in runs]

    def united(name: str) -> dict[str, Any]:
        parts: list[Mapping[str, Any]] = [each.get(name, {}) for each in manifests]
        return dict(sorted({key: part[key] for part in parts for key in part}.items()))

    def agreed(name: str) -> object:
        stated = [each[name] for each in manifests if each.get(name) is not None]
        return stated[0] if stated and stated.count(stated[0]) == len(stated) else None

    trials = [each.get("options", {}).get("trials", 1) for each in manifests]
    graded_most = max(runs, key=lambda run: sum(map(is_graded, run.lines)))
    return graded_most.manifest | {
        **{name: agreed(name) for name in ("commit", "sandbox")},
        **{name: united(name) for name in ("uncollected", "tasks")},
        **as_fields({key: seen for each in manifests for key, seen in worlds_in(each).items()}),
        "id": uuid.uuid4().hex,
        "resumed": [again for each in manifests for again in each.get("resumed", ())],
        "options": united("options") | {"shard": None, "trials": (max if sharded else sum)(trials)},
        "started": min(each.get("started", each["finished"]) for each in manifests),
        "finished": max(each["finished"] for each in manifests),
        "planned": sum(len(run.lines) for run in runs),
        "merged_from": [origin for run in runs for origin in _origins(run)],
    }


def _copy_episode(source: Path, target: Path, line: Line) -> None:
    if not source.is_dir():
        raise SetupError(f"{source} is missing. Merge without --episodes.")
    shutil.copytree(source, target, symlinks=True)
    log = read_document(source / "traj_log.json") | {name: line[name] for name in ("trial", "dir")}
    # Removed first, since writing would follow a link.
    (target / "traj_log.json").unlink()
    (target / "traj_log.json").write_bytes(encode(log, indent=1))
