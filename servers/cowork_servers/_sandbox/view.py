"""A policy's view of the file system, in terms that both backends can enforce."""

import contextlib
import enum
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from cowork_db import cache_directory
from cowork_servers._sandbox.policies import Code, Outside

# Never a whole prefix: projects live in /usr/src, and some are their own virtual environment.
_PREFIX_PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec")
_SYSTEM = (
    "/usr/share",
    "/usr/local/share",
    "/etc/alternatives",
    "/etc/fonts",
    "/etc/group",
    "/etc/ld.so.cache",
    "/etc/mime.types",
    "/etc/nsswitch.conf",
    "/etc/passwd",
)
_OUR_PACKAGES = ("pytest_cowork", "cowork_*")
_SCRATCH_PREFIX = "pytest-cowork-"
# Each is a mount, and bubblewrap takes 9,000 arguments at most.
_MOST_TEMPORARY_ENTRIES = 500


class Access(enum.IntEnum):
    NONE = enum.auto()
    REPLACED = enum.auto()
    """A temporary folder. What the host has there, now or later, is out of reach unless named."""
    READ = enum.auto()
    WRITE = enum.auto()


@dataclass(frozen=True)
class View:
    layers: Mapping[Path, Access]
    """Resolved paths, parents first. Each decides for all beneath it that no other does."""
    links: Mapping[Path, Path]
    """The links that lead to those paths from folders that cannot be seen, with their targets."""


def view_of(policy: Code | Outside) -> View:
    hidden = [*policy.hidden, cache_directory()]
    if isinstance(policy, Code):
        hidden += _our_packages()
        readable, writable = [*_system(), *_python()], [policy.workspace]
        layers = _layers(readable, Access.READ) | _layers(hidden, Access.NONE)
    else:
        layers = {Path("/"): Access.WRITE} | _layers(hidden, Access.NONE)
        folders = _layers([Path("/tmp"), Path(tempfile.gettempdir())], Access.REPLACED)
        folders = {f: access for f, access in folders.items() if _at(f, layers) is Access.WRITE}
        entries = [entry for folder in folders for entry in _users_entries(folder)]
        kept = {entry: Access.WRITE for entry in entries if not entry.is_symlink()}
        layers = kept | folders | layers
        python = _layers(_python(), Access.READ)
        layers = {p: access for p, access in python.items() if _at(p, layers) < access} | layers
        readable, writable = [*_python(), *entries], [policy.workspace, *policy.shared]
    layers |= {path.resolve(strict=True): Access.WRITE for path in writable}
    links = dict(link for path in [*readable, *writable] for link in _links_to(path))
    return View(
        {path: layers[path] for path in sorted(layers) if layers[path] != _above(path, layers)},
        {link: target for link, target in links.items() if _at(link, layers) < Access.READ},
    )


def _layers(paths: list[Path], access: Access) -> dict[Path, Access]:
    # Unlike Path.exists, this is false for a path in a folder that we may not enter.
    return {path.resolve(): access for path in paths if os.access(path, os.F_OK)}


def _at(path: Path, layers: Mapping[Path, Access]) -> Access:
    return layers.get(path) or _above(path, layers)


def _above(path: Path, layers: Mapping[Path, Access]) -> Access:
    return next((layers[parent] for parent in path.parents if parent in layers), Access.NONE)


def _system() -> list[Path]:
    parts = [Path(prefix, part) for prefix in ("/", "/usr", "/usr/local") for part in _PREFIX_PARTS]
    return [*parts, *map(Path, _SYSTEM)]


def _python() -> list[Path]:
    prefixes = {sys.prefix, sys.base_prefix, sys.base_exec_prefix}
    parts = [Path(prefix, part) for prefix in prefixes for part in (*_PREFIX_PARTS, "pyvenv.cfg")]
    return [Path(sys.executable), *parts, *_sites()]


def _sites() -> list[Path]:
    return [path for path in map(Path, sys.path) if path.name in ("site-packages", "dist-packages")]


def _our_packages() -> list[Path]:
    """The installed tasks are among them, and another Python in sight may have its own copy."""
    prefixes = map(Path, ("/usr", "/usr/local", sys.base_prefix))
    others = [site for prefix in prefixes for site in prefix.glob("lib*/python*/*-packages")]
    sites = {*_sites(), *others}
    return [path for site in sites for name in _OUR_PACKAGES for path in site.glob(name)]


def _users_entries(folder: Path) -> list[Path]:
    """What a temporary folder holds besides episodes and databases: the newest, if it is full."""
    changed = {}
    for entry in folder.iterdir():
        if not entry.name.startswith(_SCRATCH_PREFIX):
            with contextlib.suppress(FileNotFoundError):
                changed[entry] = entry.lstat().st_mtime
    return sorted(changed, key=changed.__getitem__)[-_MOST_TEMPORARY_ENTRIES:]


def _links_to(path: Path) -> Iterator[tuple[Path, Path]]:
    """Every link that is followed on the way to a path, if it leads anywhere."""
    if not os.access(path, os.F_OK):
        return
    for step in (path, *path.parents):
        if step.is_symlink():
            folder, target = step.parent.resolve(), step.readlink()
            yield folder / step.name, target
            yield from _links_to(folder / target)
