"""The authoring guide as an Agent Skill, made from docs/tasks.md and whatever that links to."""

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path

from pytest_cowork._errors import SetupError
from pytest_cowork._task import files_below

NAME = "writing-cowork-tasks"
FOLDER = Path(".agents", "skills", NAME)

# Claude Code does not look in the folder that other assistants share, but it follows a link.
_CLAUDE = Path(".claude", "skills", NAME)
_RECEIPT = ".installed.json"
_GUIDE = "docs/tasks.md"
_HEADER = f"""---
name: {NAME}
description: >-
  Write, change and certify pytest-cowork tasks, which evaluate AI agents on office work. Use when
  asked to add or edit a task (task_config.json, a prompt, prepare, expect or solve), or when
  cowork certify fails.
---

"""
_LINK = re.compile(r"\[(?P<text>[^\[\]]+)\]\((?P<path>[\w./-]+)(?P<anchor>#[\w-]+)?\)")


def install(project: Path) -> list[Path]:
    """Renews each file that is as an earlier installation wrote it. Returns the edited ones."""
    folder, edited = project / FOLDER, []
    written = _read_receipt(folder / _RECEIPT)
    for name, content in _contents():
        path = folder / name
        if path.exists() and _digest(path.read_bytes()) not in (
            written.get(name),
            _digest(content),
        ):
            edited.append(path)
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        written[name] = _digest(content)
    (folder / _RECEIPT).write_text(f"{json.dumps(written, indent=2)}\n", encoding="utf-8")
    if not os.path.lexists(link := project / _CLAUDE):
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(folder.resolve(), link.parent.resolve()))
    return edited


def _contents() -> Iterator[tuple[str, bytes]]:
    """Each file's path in the skill, and its content."""
    places = {_GUIDE: "SKILL.md"}
    for link in _LINK.finditer(_source(_GUIDE).read_text(encoding="utf-8")):
        target = _target(_GUIDE, link)
        below = (path.relative_to(_source(target)) for path in files_below(_source(target)))
        for name in (target, *(f"{target}/{path}" for path in below)):
            places.setdefault(name, f"references/{name.removeprefix('docs/').removeprefix('db/')}")
    for name, place in places.items():
        if name.endswith(".md"):
            yield place, ((_HEADER if name == _GUIDE else "") + _relinked(name, places)).encode()
        elif not _source(name).is_dir():
            yield place, _source(name).read_bytes()


def _source(name: str) -> Path:
    """Where a path of the repository is now: in a checkout, or in the installed packages."""
    top, _, rest = name.partition("/")
    package = Path(__file__).parents[1]
    docs = package / "_docs" if (package / "_docs").is_dir() else package.parent / "docs"
    return {"docs": docs, "db": Path(str(files("cowork_db"))).parent}[top] / rest


def _target(page: str, link: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link["path"]))


def _relinked(page: str, places: Mapping[str, str]) -> str:
    """A link to something that the skill lacks becomes its text."""

    def moved(link: re.Match[str]) -> str:
        if (place := places.get(_target(page, link))) is None:
            return link["text"]
        path = posixpath.relpath(place, posixpath.dirname(places[page]) or ".")
        return f"[{link['text']}]({path}{link['anchor'] or ''})"

    return _LINK.sub(moved, _source(page).read_text(encoding="utf-8"))


def _read_receipt(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError, RecursionError):
        raise SetupError(
            f"{path} is damaged. Remove it: no edited file will be replaced."
        ) from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
