"""Containment by Landlock: the program shares our file system, and is refused most of it.

Landlock can only allow, and a rule covers all beneath it. So a folder that holds something hidden
gets no rule of its own, and its other entries get one each.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from landlockpy import AccessFS, AccessNet, Ruleset, Scope, fs_for_abi
from landlockpy.flags import LATEST_ABI

from cowork_servers._sandbox.view import Access, View

_RIGHTS = {
    Access.READ: AccessFS.READ_FILE | AccessFS.READ_DIR | AccessFS.EXECUTE,
    Access.WRITE: fs_for_abi(LATEST_ABI),
}
_FILE_RIGHTS = (
    AccessFS.READ_FILE
    | AccessFS.WRITE_FILE
    | AccessFS.EXECUTE
    | AccessFS.TRUNCATE
    | AccessFS.IOCTL_DEV
    | AccessFS.RESOLVE_UNIX
)
_DEVICES = ("null", "zero", "full", "random", "urandom")


@contextlib.contextmanager
def ruleset(view: View, private: Path, *, network: bool) -> Iterator[Ruleset]:
    """Rules for the supervisor to enforce. Those that this kernel does not know are left out."""
    with Ruleset(handled_net=AccessNet.NONE if network else None, scoped=Scope.SIGNAL) as rules:
        for path in [private, *(Path("/dev", device) for device in _DEVICES)]:
            _allow(rules, path, _RIGHTS[Access.WRITE])
        for path, access in view.layers.items():
            if access in _RIGHTS:
                barred = [other for other, less in view.layers.items() if less < access]
                _allow_around(rules, path, _RIGHTS[access], barred, view)
        yield rules


def _allow_around(
    rules: Ruleset, path: Path, rights: AccessFS, barred: list[Path], view: View
) -> None:
    barred = [other for other in barred if other.is_relative_to(path)]
    if not barred:
        _allow(rules, path, rights)
        return
    # Python imports only from a folder that it can list. The price is that names show in the
    # hidden folders beneath, which is not paid for those of other episodes.
    if all(view.layers[other] is not Access.REPLACED for other in barred):
        _allow(rules, path, AccessFS.READ_DIR)
    ways = {path / other.relative_to(path).parts[0] for other in barred}
    for way in ways - view.layers.keys():
        _allow_around(rules, way, rights, barred, view)
    with contextlib.suppress(PermissionError):
        for entry in set(path.iterdir()) - ways:
            _allow(rules, entry, rights)


def _allow(rules: Ruleset, path: Path, rights: AccessFS) -> None:
    # A rule for a link would be one for its target, which may be hidden.
    with contextlib.suppress(FileNotFoundError, PermissionError):
        if not path.is_symlink():
            rules.allow_path(path, rights if path.is_dir() else rights & _FILE_RIGHTS)
