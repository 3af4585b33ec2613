"""The folder that a report or an export goes to, which is replaced only if all of it is ours."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pytest_cowork._errors import SetupError
from pytest_cowork._report.runs import NamedRun
from pytest_cowork._results.stored import Line

_DRAFT = ".cowork-draft"


@dataclass
class Written:
    episodes: int = 0
    absent: int = 0
    """Episodes of which nothing was saved to show."""
    problems: list[str] = field(default_factory=list)

    def complain(self, run: NamedRun, line: Line, problem: str) -> None:
        self.problems.append(f"{run.stored.path / line['dir']}: {problem}")


@contextmanager
def replacing(target: Path, kind: str) -> Iterator[Path]:
    """Yield an empty folder, whose contents become `target`'s if the block ends well.

    `.cowork-<kind>` lists what was written, so that the next time knows what it may remove.
    """
    listing, draft = target / f".cowork-{kind}", target / _DRAFT
    _require_ours(target, listing)
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        _require_ours(target, listing)
        for old in set(target.iterdir()) - {listing, draft}:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        (draft / listing.name).write_text(json.dumps(sorted(_files(draft))), encoding="utf-8")
        (draft / listing.name).replace(listing)
        for new in list(draft.iterdir()):
            new.replace(target / new.name)
    finally:
        shutil.rmtree(draft)


def save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _require_ours(target: Path, listing: Path) -> None:
    if target.exists() and not target.is_dir():
        raise SetupError(f"{target} is a file. Choose a folder that is new or empty.")
    try:
        ours = {listing.name, *json.loads(listing.read_bytes())}
    except (OSError, ValueError, TypeError):
        ours = set()
    if other := next((name for name in _files(target) if name not in ours), None):
        raise SetupError(
            f"{target} holds {other}, which this command did not write. "
            "Move that away, or choose a folder that is new or empty."
        )


def _files(root: Path) -> Iterator[str]:
    """All but real folders, and but the draft."""
    for parent, folders, files in os.walk(root):
        place = Path(parent)
        links = [name for name in folders if (place / name).is_symlink()]
        if place == root and _DRAFT in folders:
            folders.remove(_DRAFT)
        yield from ((place / name).relative_to(root).as_posix() for name in [*files, *links])
