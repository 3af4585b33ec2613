"""What colleagues did while the agent worked, as far as the verdict needs it beside their rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from cowork_servers._kit import Workspace
from pytest_cowork._results.folder import FORMAT, encode
from pytest_cowork._results.stored import read_document

_NAME = "colleagues.json"


@dataclass(frozen=True)
class Doings:
    turns: Sequence[str] = ()
    files: Mapping[str, bytes | None] = field(default_factory=dict)
    """Each file as a colleague last left it. None if they removed it."""
    undone: Sequence[str] = ()
    """The colleagues whose goal was reached, and no longer held when the agent stopped."""

    def saved(self) -> dict[str, bytes]:
        """Files for the episode's folder."""
        kept = {f"colleagues/{name}": data for name, data in self.files.items() if data is not None}
        files = {name: data is not None for name, data in self.files.items()}
        document = {"format": FORMAT, "turns": self.turns, "files": files, "undone": self.undone}
        return kept | {_NAME: encode(document, indent=1)}

    @classmethod
    def load(cls, folder: Path) -> Self:
        if not (folder / _NAME).exists():
            return cls()
        document, episode = read_document(folder / _NAME), Workspace(folder)
        files = {
            name: episode.read(f"colleagues/{name}") if exists else None
            for name, exists in document["files"].items()
        }
        return cls(document["turns"], files, document["undone"])
