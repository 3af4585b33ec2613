"""What a program may do.

Where paths nest, the deeper one decides: a workspace or a Python inside a hidden folder can be
reached, and a hidden folder inside either cannot. A hidden path must exist when the program starts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cowork_servers._web import Site

Backend = Literal["bubblewrap", "landlock"]


@dataclass(frozen=True)
class Limits:
    memory_bytes: int = 2 * 2**30
    """Of all its processes together."""
    processes: int = 128
    """At one time, threads included."""
    file_bytes: int = 256 * 2**20


@dataclass(frozen=True)
class Code:
    """Code that an agent runs: its workspace, system programs and this Python, and no network."""

    workspace: Path
    hidden: Sequence[Path] = ()
    limits: Limits = Limits()
    site: Site | None = None
    """What answers on its own loopback, if the backend gives it one."""


@dataclass(frozen=True)
class Outside:
    """A user's own agent: the network and their files, less `hidden`, episodes and databases."""

    workspace: Path
    hidden: Sequence[Path] = ()
    shared: Sequence[Path] = ()
    """Further folders that it may read and write, wherever they lie."""


@dataclass(frozen=True)
class Uncontained:
    """Anything that we could do ourselves."""


Policy = Code | Outside | Uncontained
