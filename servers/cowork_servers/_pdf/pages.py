"""Tools that read pages, and that copy them into a new file."""

import io
from typing import Any

from pypdf import PdfWriter

from cowork_servers._kit import MAX_FILE_BYTES, Context, Effect, ToolError
from cowork_servers._pdf.files import MAX_PAGES, opened, require_page, texts
from cowork_servers._pdf.product import pdf_tools

MAX_FILES = 100
_ENOUGH_TEXT = 60_000
_PROPERTIES = ("Title", "Author", "Subject", "Keywords", "Creator", "Producer", "CreationDate")


@pdf_tools.tool(Effect.READS)
def read_pdf_pages(
    context: Context, pdf_file_path: str, start_page: int = 1, end_page: int = 1
) -> dict[str, Any]:
    """Read the text of pages, counted from 1. Without `end_page`, only `start_page` is read.

    A long range stops at about 60,000 characters; `remaining` counts the file's later pages.
    A scanned page has no text.
    """
    if end_page < start_page and end_page != 1:
        raise ToolError("end_page must not be before start_page.")
    with opened(context, pdf_file_path) as reader:
        require_page(reader, start_page)
        total, pages, length = len(reader.pages), [], 0
        wanted = range(start_page, min(max(start_page, end_page), total) + 1)
        for number, text in texts(reader, wanted):
            pages.append({"page": number, "text": text})
            if (length := length + len(text)) > _ENOUGH_TEXT:
                break
    return {"total_pages": total, "remaining": total - number, "pages": pages}


@pdf_tools.tool(Effect.READS)
def get_pdf_info(context: Context, pdf_file_path: str) -> dict[str, Any]:
    """Get a PDF's number of pages, its size, its pages' sizes in points and its properties."""
    with opened(context, pdf_file_path) as reader:
        stored = reader.metadata
        sizes = [(round(p.mediabox.width), round(p.mediabox.height)) for p in reader.pages]
        return {
            "path": context.workspace.name(pdf_file_path),
            "total_pages": len(sizes),
            "bytes": context.workspace.require(pdf_file_path).st_size,
            "encrypted": reader.is_encrypted,
            "page_sizes": list(dict.fromkeys(sizes)),
            "properties": {
                name: str(stored[f"/{name}"])[:1000]
                for name in _PROPERTIES
                if stored and f"/{name}" in stored
            },
        }


@pdf_tools.tool(Effect.CHANGES)
def merge_pdfs(context: Context, pdf_paths: list[str], output_path: str) -> dict[str, Any]:
    """Join PDF files in the order given. A file at `output_path` is replaced."""
    if not 1 <= len(pdf_paths) <= MAX_FILES:
        raise ToolError(f"Give 1 to {MAX_FILES} files.")
    if sum(context.workspace.require(path).st_size for path in pdf_paths) > MAX_FILE_BYTES:
        raise ToolError(f"The files come to over {MAX_FILE_BYTES:,} bytes, which is the limit.")
    writer = PdfWriter()
    for path in pdf_paths:
        with opened(context, path) as reader:
            _require_room(len(writer.pages) + len(reader.pages))
            writer.append(reader)
    return _saved(context, writer, output_path)


@pdf_tools.tool(Effect.CHANGES)
def extract_pdf_pages(
    context: Context, source_path: str, page_numbers: list[int], output_path: str
) -> dict[str, Any]:
    """Copy pages, counted from 1, in the order given. A file at `output_path` is replaced."""
    _require_room(len(page_numbers))
    writer = PdfWriter()
    with opened(context, source_path) as reader:
        for number in page_numbers:
            require_page(reader, number)
        writer.append(reader, pages=[number - 1 for number in page_numbers])
    return _saved(context, writer, output_path)


def _require_room(pages: int) -> None:
    if not 1 <= pages <= MAX_PAGES:
        raise ToolError(f"The new file would have {pages:,} pages. It may have 1 to {MAX_PAGES:,}.")


def _saved(context: Context, writer: PdfWriter, path: str) -> dict[str, Any]:
    if not path.lower().endswith(".pdf"):
        raise ToolError("output_path must end in .pdf.")
    writer.write(content := io.BytesIO())
    context.workspace.write(path, content.getvalue())
    return {"path": context.workspace.name(path), "total_pages": len(writer.pages)}
