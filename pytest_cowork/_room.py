"""Whether the disk under a workspace is full, which the agent's code and servers do not report."""

import os
from contextlib import suppress

from cowork_servers._kit import ToolError, Workspace
from pytest_cowork._errors import Fault
from pytest_cowork._results.folder import MAX_WORKSPACE_BYTES, MAX_WORKSPACE_FILES

_LEAST_BYTES = 2**20
_LEAST_FILES = 16


def lack_of_room(workspace: Workspace) -> Fault | None:
    """None too if the agent has filled the disk itself, which must not save it from a failure."""
    try:
        disk = os.statvfs(workspace.root.parent)
    except OSError:
        return None
    # Root may use the blocks that are held back from others. Some file systems count nothing.
    blocks = disk.f_bavail if os.geteuid() else disk.f_bfree
    no_bytes = disk.f_blocks and blocks * disk.f_frsize < _LEAST_BYTES
    no_files = disk.f_files and disk.f_favail < _LEAST_FILES
    if not (no_bytes or no_files) or _is_hoard(workspace):
        return None
    return Fault(
        "disk_full",
        f"The disk under {workspace.root} was full, which may be why the episode did not pass. "
        "Make room, or point TMPDIR at another disk.",
    )


def _is_hoard(workspace: Workspace) -> bool:
    size = 0
    with suppress(ToolError, OSError):
        for count, (_, status) in enumerate(workspace.walk(), 1):
            size += status.st_size
            if size > MAX_WORKSPACE_BYTES or count > MAX_WORKSPACE_FILES:
                return True
    return False
