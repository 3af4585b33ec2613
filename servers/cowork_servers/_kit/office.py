"""Opening Office files that anyone may have written, and saving them the same every time."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from cowork_servers._kit.errors import ToolError, is_machine_fault

MAX_UNPACKED_BYTES = 32 * 2**20

# What openpyxl, python-docx and lxml raise for a damaged package. XML errors are SyntaxErrors.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
)


@contextmanager
def opening(name: str, data: bytes, kind: str) -> Iterator[io.BytesIO]:
    """Yield `data` for a library to parse. If it is too large or damaged, that is a `ToolError`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            unpacked = sum(member.file_size for member in package.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise ToolError(
                f"{name} unpacks to {unpacked:,} bytes. The limit is {MAX_UNPACKED_BYTES:,}."
            )
        yield io.BytesIO(data)
    except _DAMAGE as error:
        if isinstance(error, OSError) and is_machine_fault(error):
            raise
        raise ToolError(f"{name} is not a readable {kind}: {error}") from error


def repeatable(data: bytes) -> bytes:
    """The same package with no trace of when it was zipped. One too large to reopen is refused."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as target:
        if sum(member.file_size for member in source.infolist()) > MAX_UNPACKED_BYTES:
            raise ToolError(
                f"The file would unpack to over {MAX_UNPACKED_BYTES:,} bytes. Add less."
            )
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
