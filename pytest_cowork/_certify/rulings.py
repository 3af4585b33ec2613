"""A disputed answer, kept beside its task with the verdict that it was ruled to deserve."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cowork_servers._kit import Workspace
from pytest_cowork._colleagues.doings import Doings
from pytest_cowork._errors import SetupError
from pytest_cowork._results.folder import FORMAT, encode
from pytest_cowork._results.stored import read_document
from pytest_cowork._task import Task


@dataclass(frozen=True)
class Ruling:
    """Its folder holds the answer as an episode's folder does."""

    folder: Path
    lang: str
    variant: int
    passes: bool
    reason: str
    scene_digest: str


def rulings(task: Task) -> Iterator[Ruling]:
    for path in sorted(task.path.glob("rulings/*/ruling.json")):
        ruled = read_document(path)
        try:
            fields = (
                ruled[name] for name in ("lang", "variant", "passes", "reason", "scene_digest")
            )
            yield Ruling(path.parent, *fields)
        except KeyError as error:
            raise SetupError(f"{path} lacks {error}. Make it with `cowork rule`.") from None


def keep_ruling(episode: Path, task: Task, name: str, passes: bool, reason: str) -> Path:
    log, trajectory = (read_document(episode / file) for file in ("traj_log.json", "traj.json"))
    target = task.path / "rulings" / name
    if target.exists():
        raise SetupError(f"{target} exists. Choose another --name, or remove it first.")
    if not log["scene_digest"] or not (episode / "workspace").is_dir():
        raise SetupError(f"{episode} holds no answer, because its agent never started.")
    doings = Doings.load(episode)
    shutil.copytree(episode / "workspace", target / "workspace", symlinks=True)
    shutil.copyfile(episode / "db_changes.json", target / "db_changes.json")
    (target / "traj.json").write_bytes(encode({"format": FORMAT, "reply": trajectory["reply"]}))
    if doings != Doings():
        for path, content in doings.saved().items():
            Workspace(target).write(path, content)
    ruling = {"format": FORMAT, "passes": passes, "reason": reason}
    ruling |= {name: log[name] for name in ("lang", "variant", "scene_digest")}
    (target / "ruling.json").write_bytes(encode(ruling, indent=2))
    return target
