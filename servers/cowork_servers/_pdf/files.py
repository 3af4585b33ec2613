"""Opening PDF files that anyone may have written, and taking the text of their pages."""

import io
import itertools
import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pypdf import PageObject, PasswordType, PdfReader
from pypdf.errors import DependencyError, PyPdfError

from cowork_servers._kit import Context, ToolError

MAX_PAGES = 1000
MAX_PAGE_BYTES = 2 * 2**20
"""Of a page's drawing instructions once unpacked. Pictures and fonts do not count."""
MAX_CALL_BYTES = 16 * 2**20
_MAX_OPERATIONS = 200_000
# pypdf has errors of its own for only some of what can be wrong with a file.
_DAMAGE = (
    *(PyPdfError, DependencyError, ArithmeticError, AssertionError, AttributeError),
    *(LookupError, RuntimeError, StopIteration, TypeError, ValueError),
)


@contextmanager
def opened(context: Context, path: str) -> Iterator[PdfReader]:
    """pypdf reads lazily, so damage that shows inside the block is a `ToolError` too."""
    if re.match(r"https?://", path, re.IGNORECASE):
        raise ToolError("Only files in the workspace can be read. Save the PDF there first.")
    data = context.workspace.read(path)
    if b"%PDF-" not in data[:1024]:
        raise ToolError(f"{path} is not a PDF file. Use a tool for its format.")
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and reader.decrypt("") == PasswordType.NOT_DECRYPTED:
            raise ToolError(f"{path} is encrypted with a password. Ask for a copy without one.")
        if len(reader.pages) > MAX_PAGES:
            raise ToolError(f"{path} has {len(reader.pages):,} pages. The limit is {MAX_PAGES:,}.")
        yield reader
    except _DAMAGE as error:
        raise ToolError(f"{path} is damaged and cannot be read: {str(error)[:200]}") from error


def require_page(reader: PdfReader, number: int) -> None:
    if not 1 <= number <= len(reader.pages):
        raise ToolError(f"There is no page {number}. The pages are 1 to {len(reader.pages)}.")


def texts(reader: PdfReader, numbers: Iterable[int]) -> Iterator[tuple[int, str]]:
    """Each of these pages' number and text."""
    unpacked = 0
    for number in numbers:
        page = reader.pages[number - 1]
        contents = page.get_contents()
        size = 0 if contents is None else len(contents.get_data())
        if size > MAX_PAGE_BYTES:
            raise ToolError(f"Page {number} unpacks to over {MAX_PAGE_BYTES:,} bytes.")
        if (unpacked := unpacked + size) > MAX_CALL_BYTES:
            raise ToolError(
                f"These pages unpack to over {MAX_CALL_BYTES:,} bytes. Extract fewer to a new file."
            )
        yield number, _tidied(_text(page, number)) if size else ""


def _text(page: PageObject, number: int) -> str:
    """The layout mode keeps a table's row on one line, but does not look into embedded forms."""
    if not _has_forms(page):
        return page.extract_text(extraction_mode="layout", layout_mode_strip_rotated=False)
    operations = itertools.count()

    def count(*_: object) -> None:
        if next(operations) > _MAX_OPERATIONS:
            raise ToolError(f"Page {number} takes over {_MAX_OPERATIONS:,} steps to draw.")

    text = page.extract_text(visitor_operand_before=count)
    # pypdf swallows what is raised inside a form.
    count()
    return text


def _has_forms(page: PageObject) -> bool:
    resources = page.get("/Resources")
    embedded = resources and resources.get_object().get("/XObject")
    objects = embedded.get_object().values() if embedded else ()
    return any(each.get_object().get("/Subtype") == "/Form" for each in objects)


def _tidied(text: str) -> str:
    """Spaces inside a line stay, since they tell which column a cell is in."""
    lines = "\n".join(line.rstrip() for line in text.replace("\0", "").splitlines())
    tidy = re.sub("\n{3,}", "\n\n", textwrap.dedent(lines)).strip("\n")
    return tidy.encode(errors="replace").decode()
