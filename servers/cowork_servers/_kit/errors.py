"""How a tool refuses a call."""

import difflib
import errno
from collections.abc import Iterable

_LISTED = 20
_MACHINE_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EMFILE, errno.ENFILE, errno.ENOMEM}


class ToolError(Exception):
    """The caller's mistake. The message says what is wrong and how to put it right."""


class SandboxBroken(Exception):
    """The sandbox could not start or did not hold. It is no fault of the command's."""


def is_machine_fault(error: OSError) -> bool:
    """Whether the disk or the system failed, as opposed to a path being wrong."""
    return error.errno in _MACHINE_FAULTS


def not_found(what: str, name: object, known: Iterable[str]) -> ToolError:
    """An error that lists what does exist: all of it, or the closest when there is much."""
    names = list(known)
    missing = f"There is no {what} {str(name)[:200]!r}."
    if not names:
        return ToolError(f"{missing} There are none at all.")
    if len(names) <= _LISTED:
        return ToolError(f"{missing} Choose from: {', '.join(names)}.")
    closest = difflib.get_close_matches(str(name)[:200], names, n=5, cutoff=0)
    return ToolError(f"{missing} The closest of {len(names)} are: {', '.join(closest)}.")


def choose(what: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` means, whatever its letter case and outer spaces."""
    names = list(known)
    if name in names:
        return name
    matches = [each for each in names if each.strip().casefold() == name.strip().casefold()]
    if len(matches) != 1:
        raise not_found(what, name, names)
    return matches[0]
