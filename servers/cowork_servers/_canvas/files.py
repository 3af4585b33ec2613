"""Files and the folders of courses."""

from collections import Counter
from contextlib import suppress
from pathlib import PurePosixPath

from cowork_db import Row
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import FILES, FOLDERS, MAX_TEXT, all_in, course_of
from cowork_servers._kit import (
    Context,
    Count,
    Effect,
    ToolError,
    equal,
    media_type_of,
    pick,
    without,
)

MAX_UPLOAD_BYTES = 8 * 2**20


@canvas.tool(Effect.READS)
def canvas_list_files(context: Context, course_id: Count, folder_id: Count | None = None) -> Row:
    """List a course's files, or those in one of its folders."""
    _place(context, course_id, folder_id)
    by_course = FILES.has(context, "course_id")
    files = FILES.select(
        context, equal("course_id", course_id if by_course else None), equal("folder_id", folder_id)
    )
    found: Row = {"files": [without(file, "content") for file in files]}
    if not by_course:
        found["note"] = "This database does not say which course a file is in, so all are listed."
    return found


@canvas.tool(Effect.READS)
def canvas_get_file(context: Context, file_id: Count) -> Row:
    """Get a file's details. A text file comes with its first 100,000 characters as `text`."""
    file = FILES.get(context, file_id)
    if isinstance(content := file.pop("content", None), bytes) and b"\0" not in content:
        with suppress(UnicodeDecodeError):
            text = content.decode("utf-8-sig")
            file |= {"text": text[:MAX_TEXT], "characters_left": max(0, len(text) - MAX_TEXT)}
    return file


@canvas.tool(Effect.READS)
def canvas_list_folders(context: Context, course_id: Count) -> list[Row]:
    """List a course's folders, with how many files each holds."""
    folders = all_in(context, FOLDERS, course_id)
    files = FILES.where(context, folder_id=[folder["id"] for folder in folders])
    counts = Counter(file["folder_id"] for file in files)
    return [folder | {"files_count": counts[folder["id"]]} for folder in folders]


@canvas.tool(Effect.ADDS)
def canvas_upload_file_from_path(
    context: Context, file_path: str, course_id: Count | None = None, folder_id: Count | None = None
) -> Row:
    """Upload a workspace file of up to 8 MiB to a folder, a course, or else your own files."""
    return upload(context, file_path, course_id, folder_id)


def upload(
    context: Context, path: str, course_id: int | None = None, folder_id: int | None = None
) -> Row:
    course_id, folder_id = _place(context, course_id, folder_id)
    if context.workspace.require(path).st_size > MAX_UPLOAD_BYTES:
        raise ToolError(f"{path} is too large. The limit is {MAX_UPLOAD_BYTES:,} bytes.")
    content, name = context.workspace.read(path), PurePosixPath(context.workspace.name(path)).name
    fields = {
        "folder_id": folder_id,
        "display_name": name,
        "filename": name,
        "content_type": media_type_of(name),
        "size": len(content),
    }
    file = FILES.insert(context, fields, course_id=course_id, user_id=ME, content=content)
    return without(file, "content")


def reference(file: Row) -> Row:
    """A file as a submission or a post holds it."""
    return pick(file, "id", "display_name", "content_type", "size")


def _place(
    context: Context, course_id: int | None, folder_id: int | None
) -> tuple[int | None, int | None]:
    """A folder tells its course, and a course has its top folder."""
    if course_id is not None:
        course_of(context, course_id)
    if not FOLDERS.has(context, "course_id"):
        return course_id, folder_id
    if folder_id is not None:
        folder = FOLDERS.get(context, folder_id, equal("course_id", course_id))
        return folder["course_id"], folder_id
    folders = [] if course_id is None else FOLDERS.where(context, course_id=course_id)
    return course_id, next((f["id"] for f in folders if not f.get("parent_folder_id")), None)
