"""Tools that create, copy, list and convert documents."""

import stat
from datetime import UTC
from typing import Any

from cowork_servers._kit import Context, Effect
from cowork_servers._word.markup import storable
from cowork_servers._word.storage import blank, file_name, free_name, load, save
from cowork_servers._word.tools import word


@word.tool(Effect.ADDS)
def create_document(
    context: Context, filename: str, title: str | None = None, author: str | None = None
) -> str:
    """Create an empty .docx file, unless it exists.

    `title` and `author` go into its properties, not onto the page.
    """
    document = blank(free_name(context, filename))
    document.properties.title = storable(title or "", 255)
    document.properties.author = storable(author or "", 255)
    document.properties.comments = ""
    document.properties.created = context.now.astimezone(UTC)
    save(context, document)
    return f"Created {document.name}."


@word.tool(Effect.ADDS)
def copy_document(
    context: Context, source_filename: str, destination_filename: str | None = None
) -> str:
    """Copy a document to a name that is free: by default NAME_copy.docx."""
    source = load(context, source_filename)
    name = free_name(context, destination_filename or f"{source.stem}_copy")
    context.workspace.write(name, context.workspace.read(source.name))
    return f"Copied {source.name} to {name}."


@word.tool(Effect.READS)
def list_available_documents(context: Context, directory: str = ".") -> list[dict[str, Any]]:
    """List the .docx files directly in a folder, with their sizes in bytes."""
    return [
        {"filename": context.workspace.name(f"{directory or '.'}/{name}"), "size": status.st_size}
        for name, status in context.workspace.entries(directory).items()
        if name.lower().endswith(".docx") and stat.S_ISREG(status.st_mode)
    ]


@word.tool(Effect.CHANGES)
def convert_to_pdf(context: Context, filename: str, output_filename: str | None = None) -> str:
    """Write a document as a PDF, by default NAME.pdf, replacing any file of that name.

    Text, lists, tables and pictures are kept, in one typeface. Notes are printed at the end.
    """
    from cowork_servers._word.pdf import render

    document = load(context, filename)
    name = file_name(context, output_filename or document.stem, ".pdf")
    pdf, missing = render(document, context.now)
    context.workspace.write(name, pdf)
    warning = f" Its font cannot show these characters: {missing[:50]}" if missing else ""
    return f"Wrote {name}.{warning}"
