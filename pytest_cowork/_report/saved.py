"""An episode's folder, read without leaving it and without trusting what it holds."""

import base64
import stat
from collections.abc import Iterator
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cowork_servers._kit import ToolError, Workspace
from pytest_cowork._errors import SetupError
from pytest_cowork._results.stored import Line, StoredRun, read_document

MAX_DOCUMENT_BYTES = 256 * 2**20
STREAMS = ("stdout.txt", "stderr.txt")
IMAGE_SUFFIXES = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
}


class Unreadable(Exception):
    """A part of an episode's folder is absent, damaged, too large or outside the run."""


class Block(BaseModel):
    """An MCP content block."""

    model_config = ConfigDict(extra="allow")

    type: str
    text: str = ""
    data: str = ""
    media_type: str = Field("", alias="mimeType")

    def image(self) -> bytes | None:
        """Only of a kind that cannot hold a script, which SVG can."""
        if self.type != "image" or self.media_type not in IMAGE_SUFFIXES:
            return None
        try:
            return base64.b64decode(self.data)
        except ValueError:
            return None

    def outline(self) -> dict[str, Any]:
        """What there is to say of a block that is neither text nor an image."""
        kind = {"mimeType": self.media_type} if self.media_type else {}
        return {"type": self.type, **kind, **(self.model_extra or {})}


class Event(BaseModel):
    """`fields` has what is particular to its type."""

    model_config = ConfigDict(extra="allow")

    seq: int
    step: int
    actor: str
    type: str

    @property
    def fields(self) -> dict[str, Any]:
        return self.model_extra or {}


class Call(Event):
    """`content` is None if the episode ended before the tool answered."""

    server: str
    tool: str
    arguments: dict[str, Any]
    content: list[Block] | None = None
    is_error: bool = False


class Trajectory(BaseModel):
    system_prompt: str | None
    prompt: str | None
    events: list[Call | Event]
    reply: str | None


class Finding(BaseModel):
    where: str
    expected: str
    found: str


class ComparedRow(BaseModel):
    expected: list[str] | None
    found: list[str] | None
    wrong: list[str]


class ComparedTable(BaseModel):
    columns: list[str]
    rows: list[ComparedRow]
    total: int


class Check(BaseModel):
    check: str
    passed: bool
    score: float
    findings: list[Finding]
    table: ComparedTable | None


class Evaluation(BaseModel):
    details: str
    checks: list[Check]


class Change(BaseModel):
    kind: str
    table: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    key: list[str]
    actor: str


class Changes(BaseModel):
    changes: list[Change]


class Log(BaseModel):
    files_not_saved: list[str] = []


Document = TypeVar("Document", bound=BaseModel)


class SavedEpisode:
    def __init__(self, folder: Workspace) -> None:
        self._folder = folder

    @classmethod
    def find(cls, run: StoredRun, line: Line) -> Self | None:
        """None where the run has no such folder, as a baseline has none."""
        try:
            folder = run.folder(line)
        except SetupError:
            return None
        return cls(Workspace(folder)) if folder.is_dir() else None

    def trajectory(self) -> Trajectory:
        return self._document("traj.json", Trajectory)

    def evaluation(self) -> Evaluation:
        return self._document("eval_res.json", Evaluation)

    def changes(self) -> list[Change]:
        return self._document("db_changes.json", Changes).changes

    def files_not_saved(self) -> list[str]:
        return self._document("traj_log.json", Log).files_not_saved

    def files(self) -> Iterator[str]:
        """The ordinary files of the final workspace, then a program's streams."""
        try:
            top = self._folder.entries()
            has_workspace = "workspace" in top and stat.S_ISDIR(top["workspace"].st_mode)
            found = [*self._folder.walk("workspace")] if has_workspace else []
        except (ToolError, OSError) as error:
            raise Unreadable("The files cannot be listed.") from error
        found += [(name, top[name]) for name in STREAMS if name in top]
        return (name for name, status in found if stat.S_ISREG(status.st_mode))

    def read(self, name: str) -> bytes:
        try:
            return self._folder.read(name)
        except (ToolError, OSError) as error:
            raise Unreadable("The file cannot be read, or is too large.") from error

    def _document(self, name: str, shape: type[Document]) -> Document:
        """The messages name no path, since a report is passed around."""
        try:
            status = self._folder.require(name)
            if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_DOCUMENT_BYTES:
                raise Unreadable(f"{name} is not a file of at most {MAX_DOCUMENT_BYTES:,} bytes.")
            return shape.model_validate(read_document(self._folder.root / name))
        except (ToolError, OSError) as error:
            raise Unreadable(f"{name} is not in the episode's folder.") from error
        except (SetupError, ValidationError) as error:
            raise Unreadable(f"{name} is damaged, or was saved by a later version.") from error
