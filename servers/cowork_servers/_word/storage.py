"""Loading a document from the workspace, and saving it whole or not at all."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from pathlib import PurePosixPath

import docx
from docx.package import Package

from cowork_servers._kit import Context, ToolError
from cowork_servers._kit.office import opening, repeatable
from cowork_servers._word.document import Document
from cowork_servers._word.markup import Element, drop

_ENFORCED = (
    "w:documentProtection[@w:enforcement='1' or @w:enforcement='true' or @w:enforcement='on']"
)


def file_name(context: Context, filename: str, suffix: str = ".docx") -> str:
    if PurePosixPath(filename.strip()).name in ("", ".."):
        raise ToolError(f"Give a file name, such as Report{suffix}.")
    whole = filename if filename.lower().endswith(suffix) else filename + suffix
    return context.workspace.name(whole)


def free_name(context: Context, filename: str) -> str:
    if context.workspace.exists(name := file_name(context, filename)):
        raise ToolError(f"{name} already exists. Edit it, or choose another name.")
    return name


def blank(name: str) -> Document:
    """python-docx's template, less a stale thumbnail and a second copy of its styles."""
    package = docx.Document().part.package
    for links in (package.rels, package.main_document_part.rels):
        for key, link in list(links.items()):
            if link.reltype.endswith(("/thumbnail", "/stylesWithEffects")):
                del links[key]
    document = Document(name, package)
    # Its zoom setting lacks an attribute that the schema requires.
    drop(document.root("settings"), "w:zoom")
    return document


def load(context: Context, filename: str) -> Document:
    name = file_name(context, filename)
    with opening(name, context.workspace.read(name), "Word document") as stream:
        return Document(name, Package.open(stream))


def protection(document: Document) -> Element | None:
    """The restriction on editing, if one is enforced."""
    return next(iter(document.select("settings", f"{_ENFORCED}[not(@w:edit='none')]")), None)


@contextmanager
def editing(context: Context, filename: str, output: str | None = None) -> Iterator[Document]:
    """Yield a document, and save it if the block succeeds: in place, or as the new `output`."""
    document = load(context, filename)
    if protection(document) is not None:
        raise ToolError(f"{document.name} is protected. Call unprotect_document with its password.")
    if output and file_name(context, output) != document.name:
        document.name = free_name(context, output)
    yield document
    save(context, document)


def save(context: Context, document: Document) -> None:
    document.properties.modified = context.now.astimezone(UTC)
    document.package.save(stream := io.BytesIO())
    context.workspace.write(document.name, repeatable(stream.getvalue()))
