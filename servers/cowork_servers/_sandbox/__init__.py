"""Runs programs that are not trusted, and sees to it that none of their processes is left.

`policies` says what a program may do and `view` what that means for each path. `bubblewrap`,
`landlock` and `seccomp` put this to the kernel. `launch` starts the `supervisor`, a process that
stands between us and the program, and `running` waits for it. `door` lets it reach a task's site.
An `enclosure` lasts for many commands, which its `keeper` starts.
"""

from cowork_servers._kit.errors import SandboxBroken
from cowork_servers._sandbox.backends import REMEDY, available
from cowork_servers._sandbox.bubblewrap import Mount
from cowork_servers._sandbox.enclosure import Enclosure, Outcome, enclosure
from cowork_servers._sandbox.launch import supervised
from cowork_servers._sandbox.policies import Backend, Code, Limits, Outside, Policy, Uncontained
from cowork_servers._sandbox.running import Finished, Output, run

__all__ = [
    "REMEDY",
    "Backend",
    "Code",
    "Enclosure",
    "Finished",
    "Limits",
    "Mount",
    "Outcome",
    "Output",
    "Outside",
    "Policy",
    "SandboxBroken",
    "Uncontained",
    "available",
    "enclosure",
    "run",
    "supervised",
]
