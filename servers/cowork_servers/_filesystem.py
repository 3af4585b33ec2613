"""The `filesystem` server: plain files and folders in the workspace."""

import base64
import codecs
import difflib
import io
import os
import stat
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal
from urllib.parse import quote

from mcp import types
from pydantic import Field

from cowork_servers._kit import (
    Context,
    Count,
    Effect,
    Product,
    Shape,
    ToolError,
    is_machine_fault,
    media_type_of,
)

filesystem = Product("filesystem")


class Edit(Shape):
    oldText: str
    newText: str


@filesystem.tool(Effect.READS, "read_file")
@filesystem.tool(Effect.READS)
def read_text_file(
    context: Context, path: str, tail: Count | None = None, head: Count | None = None
) -> str:
    """Read a UTF-8 text file: all of it, its first `head` lines or its last `tail` lines."""
    if head is not None and tail is not None:
        raise ToolError("Give either head or tail, not both.")
    lines = io.StringIO(context.workspace.read_text(path), newline="").readlines()
    return "".join(lines[:head] if tail is None else lines[max(0, len(lines) - tail) :])


@filesystem.tool(Effect.READS)
def read_media_file(context: Context, path: str) -> types.ContentBlock:
    """Read an image, a sound or any other binary file as base64, with its media type."""
    data = base64.b64encode(context.workspace.read(path)).decode()
    media_type = media_type_of(path)
    if media_type.startswith("image/"):
        return types.ImageContent(data=data, mime_type=media_type)
    if media_type.startswith("audio/"):
        return types.AudioContent(data=data, mime_type=media_type)
    uri = f"file:///{quote(context.workspace.name(path))}"
    blob = types.BlobResourceContents(uri=uri, blob=data, mime_type=media_type)
    return types.EmbeddedResource(resource=blob)


@filesystem.tool(Effect.READS)
def read_multiple_files(
    context: Context, paths: Annotated[list[str], Field(min_length=1)]
) -> list[dict[str, str]]:
    """Read up to 100 text files. One that cannot be read has `error` in place of `content`."""
    if len(paths) > 100:
        raise ToolError("Read at most 100 files in one call.")
    files = []
    for path in paths:
        try:
            files.append({"path": path, "content": context.workspace.read_text(path)})
        except ToolError as error:
            files.append({"path": path, "error": str(error)})
        except OSError as error:
            if is_machine_fault(error):
                raise
            files.append({"path": path, "error": f"{error.strerror}."})
    return files


@filesystem.tool(Effect.CHANGES)
def write_file(context: Context, path: str, content: str) -> str:
    """Create or overwrite a UTF-8 text file. Missing folders are created."""
    context.workspace.write(path, content.encode())
    return f"Wrote {context.workspace.name(path)}."


@filesystem.tool(Effect.CHANGES)
def edit_file(context: Context, path: str, edits: list[Edit], dryRun: bool = False) -> str:
    """Replace each `oldText`, which must occur exactly once, with its `newText`.

    Returns a diff. With `dryRun`, or if any edit fails, the file stays as it was.
    """
    original = context.workspace.read_text(path)
    before = after = original.replace("\r\n", "\n")
    for number, edit in enumerate(edits, 1):
        old, new = (text.replace("\r\n", "\n") for text in (edit.oldText, edit.newText))
        if (count := after.count(old)) != 1:
            raise ToolError(
                f"The oldText of edit {number} occurs {count} times in {path}. Copy it exactly "
                "from the file, with enough around it to occur once."
            )
        after = after.replace(old, new)
    if not dryRun:
        ending = "\r\n" if "\r\n" in original else "\n"
        mark = codecs.BOM_UTF8 if context.workspace.read(path).startswith(codecs.BOM_UTF8) else b""
        context.workspace.write(path, mark + after.replace("\n", ending).encode())
    diff = difflib.unified_diff(before.splitlines(), after.splitlines(), path, path, lineterm="")
    return "\n".join(diff) or "Nothing changed."


@filesystem.tool(Effect.ADDS)
def create_directory(context: Context, path: str) -> str:
    """Create a folder and any missing parents. It may already exist."""
    context.workspace.make_folder(path)
    return f"The folder {context.workspace.name(path)} exists."


@filesystem.tool(Effect.READS)
def list_directory(context: Context, path: str) -> list[dict[str, str]]:
    """List the names and types in a folder. "." is the workspace."""
    entries = context.workspace.entries(path)
    return [{"name": name, "type": _type(status)} for name, status in entries.items()]


@filesystem.tool(Effect.READS)
def list_directory_with_sizes(
    context: Context, path: str, sortBy: Literal["name", "size"] = "name"
) -> list[dict[str, Any]]:
    """List a folder with file sizes in bytes, by name or largest first."""
    entries: list[dict[str, Any]] = [
        {"name": name, "type": _type(status), "size": _size(status)}
        for name, status in context.workspace.entries(path).items()
    ]
    return sorted(entries, key=lambda entry: -entry["size"]) if sortBy == "size" else entries


@filesystem.tool(Effect.READS)
def directory_tree(
    context: Context,
    path: str,
    excludePatterns: list[str] = [],  # noqa: B006 - copied for each call.
) -> list[dict[str, Any]]:
    """List a folder recursively, leaving out what matches any glob in `excludePatterns`."""
    children: dict[PurePosixPath, list[dict[str, Any]]] = {PurePosixPath(): []}
    for inner, status in _below(context, path, excludePatterns):
        entry: dict[str, Any] = {"name": inner.name, "type": _type(status)}
        if entry["type"] == "directory":
            entry["children"] = children[inner] = []
        children[inner.parent].append(entry)
    return children[PurePosixPath()]


@filesystem.tool(Effect.CHANGES)
def move_file(context: Context, source: str, destination: str) -> str:
    """Move or rename a file or folder. `destination` is its full new path, and must be free."""
    context.workspace.move(source, destination)
    return f"Moved {source} to {context.workspace.name(destination)}."


@filesystem.tool(Effect.READS)
def search_files(
    context: Context,
    path: str,
    pattern: str,
    excludePatterns: list[str] = [],  # noqa: B006 - copied for each call.
) -> list[str]:
    """Find files and folders below `path` by a glob such as `*.csv`, or by part of their name."""
    folder = PurePosixPath(context.workspace.name(path))
    return [
        str(folder / inner)
        for inner, _ in _below(context, path, excludePatterns)
        if _matches(inner, pattern) or pattern.casefold() in inner.name.casefold()
    ]


@filesystem.tool(Effect.READS)
def get_file_info(context: Context, path: str) -> dict[str, Any]:
    """The type, size in bytes and permissions of a file or folder."""
    # No times: they would be the host's, not the world's.
    status = context.workspace.require(path)
    return {
        "path": context.workspace.name(path),
        "type": _type(status),
        "size": _size(status),
        "permissions": f"{stat.S_IMODE(status.st_mode):o}",
    }


@filesystem.tool(Effect.READS)
def list_allowed_directories(context: Context) -> list[str]:
    """The workspace: the only folder that tools can reach, and where relative paths start."""
    return [str(context.workspace.root)]


def _below(
    context: Context, path: str, excluded: list[str]
) -> list[tuple[PurePosixPath, os.stat_result]]:
    """What a folder holds, relative to it. Excluding a folder excludes its contents."""
    top = context.workspace.name(path)
    found = [(PurePosixPath(p).relative_to(top), s) for p, s in context.workspace.walk(path)]
    return [
        (inner, status)
        for inner, status in found
        if not any(_matches(p, glob) for p in (inner, *inner.parents[:-1]) for glob in excluded)
    ]


def _matches(path: PurePosixPath, glob: str) -> bool:
    glob = glob.casefold().removeprefix("./").removesuffix("/")
    names, globs = (str(path), path.name), (glob, glob.replace("**/", ""))
    return any(fnmatchcase(name.casefold(), each) for name in names for each in globs)


def _type(status: os.stat_result) -> str:
    kinds = {stat.S_IFDIR: "directory", stat.S_IFREG: "file", stat.S_IFLNK: "link"}
    return kinds.get(stat.S_IFMT(status.st_mode), "special")


def _size(status: os.stat_result) -> int:
    return status.st_size if stat.S_ISREG(status.st_mode) else 0
