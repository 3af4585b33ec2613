"""The one way to a file in an episode's workspace, for tools and graders alike."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cowork_servers._kit.errors import ToolError

MAX_FILE_BYTES = 32 * 2**20
_DEEPEST = 32
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


class Workspace:
    """Paths are relative to `root`, or absolute and inside it. Links are followed while inside.

    A path is resolved first, then opened one folder at a time without following links. So a link
    that appears between the two steps cannot lead outside either. Names are UTF-8 on disk whatever
    the host's locale is, as they are for code in the sandbox.
    """

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def name(self, path: str | Path) -> str:
        """The path as results show it: resolved, and relative to the workspace."""
        return _as_text("/".join(self._parts(path))) or "."

    def stat(self, path: str | Path) -> os.stat_result | None:
        """None if nothing is there."""
        with suppress(FileNotFoundError, NotADirectoryError), self._open(path) as (folder, name):
            return os.stat(name, dir_fd=folder, follow_symlinks=False)
        return None

    def require(self, path: str | Path) -> os.stat_result:
        """As `stat`, for a path that must exist."""
        if (status := self.stat(path)) is None:
            held = ", ".join(list(self.entries())[:20]) or "nothing"
            raise ToolError(f"{path} does not exist. The workspace holds: {held}.")
        return status

    def exists(self, path: str | Path) -> bool:
        return self.stat(path) is not None

    def read(self, path: str | Path) -> bytes:
        """The contents of a regular file of at most `MAX_FILE_BYTES`."""
        self.require(path)
        with self._open(path) as (folder, name), ExitStack() as stack:
            # Not blocking, or a named pipe would hold the call for ever.
            descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
            stack.callback(os.close, descriptor)
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a special file"
                raise ToolError(f"{path} is {kind}. Give the path of an ordinary file.")
            _require_size(path, status.st_size)
            with os.fdopen(descriptor, "rb", closefd=False) as file:
                return file.read(status.st_size)

    def read_text(self, path: str | Path) -> str:
        try:
            return self.read(path).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise ToolError(f"{path} is not UTF-8 text. Use a tool for its format.") from None

    def write(self, path: str | Path, data: bytes) -> None:
        """Replace or create a file and its folders. A failure leaves the old contents."""
        _require_size(path, len(data))
        if (status := self.stat(path)) and stat.S_ISDIR(status.st_mode):
            raise ToolError(f"{path} is a folder. Give the path of a file.")
        with self._open(path, create=True) as (folder, name):
            draft = f".{secrets.token_hex(8)}"
            descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=folder)
            try:
                with os.fdopen(descriptor, "wb") as file:
                    if status:
                        os.fchmod(descriptor, stat.S_IMODE(status.st_mode))
                    file.write(data)
                os.replace(draft, name, src_dir_fd=folder, dst_dir_fd=folder)
            except OSError:
                os.unlink(draft, dir_fd=folder)
                raise

    def make_folder(self, path: str | Path) -> None:
        with self._descend(self._parts(path), create=True):
            pass

    def move(self, source: str | Path, target: str | Path) -> None:
        self.require(source)
        if self.exists(target):
            raise ToolError(f"{target} already exists. Choose another name, or move it away first.")
        if self._parts(target)[: len(self._parts(source))] == self._parts(source):
            raise ToolError(f"{source} cannot be moved into itself.")
        with self._open(source) as (old, name), self._open(target, create=True) as (new, new_name):
            os.rename(name, new_name, src_dir_fd=old, dst_dir_fd=new)

    def entries(self, path: str | Path = ".") -> dict[str, os.stat_result]:
        """What a folder holds, by name. Links are described, not followed."""
        if not stat.S_ISDIR(self.require(path).st_mode):
            raise ToolError(f"{path} is not a folder.")
        found = {}
        with self._descend(self._parts(path)) as folder:
            for name in sorted(os.listdir(folder)):  # noqa: PTH208 - `folder` is a descriptor.
                with suppress(FileNotFoundError):
                    found[_as_text(name)] = os.stat(name, dir_fd=folder, follow_symlinks=False)
        return found

    def walk(self, path: str | Path = ".") -> Iterator[tuple[str, os.stat_result]]:
        """Everything below a folder that can be listed, as paths relative to the workspace."""
        parts = [*map(_as_text, self._parts(path))]
        for name, status in self.entries(path).items():
            yield (inner := "/".join((*parts, name))), status
            if stat.S_ISDIR(status.st_mode):
                with suppress(PermissionError, FileNotFoundError, ToolError):
                    yield from self.walk(inner)

    def _parts(self, path: str | Path) -> tuple[str, ...]:
        if len(Path(path).parts) > len(self.root.parts) + 2 * _DEEPEST:
            raise ToolError(f"Folders may nest {_DEEPEST} deep at most.")
        try:
            resolved = Path(os.path.realpath(self.root / as_native(path)))
        except RecursionError:
            raise OSError(errno.ELOOP, os.strerror(errno.ELOOP)) from None
        if not resolved.is_relative_to(self.root):
            raise ToolError(f"{path} is outside the workspace. Use a path inside {self.root}.")
        parts = resolved.relative_to(self.root).parts
        if len(parts) > _DEEPEST:
            raise ToolError(f"Folders may nest {_DEEPEST} deep at most.")
        return parts

    @contextmanager
    def _open(self, path: str | Path, create: bool = False) -> Iterator[tuple[int, str]]:
        """The open folder that holds `path`, and its name there."""
        *folders, name = self._parts(path) or (".",)
        with self._descend(tuple(folders), create) as folder:
            yield folder, name

    @contextmanager
    def _descend(self, parts: tuple[str, ...], create: bool = False) -> Iterator[int]:
        with ExitStack() as stack:
            folder = os.open(self.root, _FOLDER)
            stack.callback(os.close, folder)
            for part in parts:
                if create:
                    with suppress(FileExistsError):
                        os.mkdir(part, dir_fd=folder)
                folder = os.open(part, _FOLDER, dir_fd=folder)
                stack.callback(os.close, folder)
            yield folder


def as_native(path: str | Path) -> str:
    """What the `os` module takes for the name that is this one in UTF-8."""
    return os.fsdecode(str(path).encode(errors="surrogateescape"))


def _as_text(name: str) -> str:
    return os.fsencode(name).decode(errors="surrogateescape")


def _require_size(path: str | Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ToolError(f"{path} is {size:,} bytes. The limit is {MAX_FILE_BYTES:,}.")
