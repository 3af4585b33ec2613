"""Evaluate AI agents on office work, as pytest tests.

These names are the whole Python interface. Each is imported on first use, because this package
loads in every pytest run.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cowork_db import Database
    from pytest_cowork._colleagues.cast import Colleague, Turn
    from pytest_cowork._desk import Desk
    from pytest_cowork._episode import Episode
    from pytest_cowork._errors import InfrastructureError
    from pytest_cowork._firm.desk import FirmDesk
    from pytest_cowork._grading.documents import Document
    from pytest_cowork._grading.each import Each
    from pytest_cowork._grading.events import Cancelled, Event
    from pytest_cowork._grading.evidence import Evidence
    from pytest_cowork._grading.files import DataFile, Moved, TextFile
    from pytest_cowork._grading.forms import Form
    from pytest_cowork._grading.mail import Filed, Mail
    from pytest_cowork._grading.online_sheets import OnlineSheet
    from pytest_cowork._grading.pages import Page
    from pytest_cowork._grading.pdfs import Pdf, PdfPages
    from pytest_cowork._grading.posts import Post
    from pytest_cowork._grading.reply import Reply
    from pytest_cowork._grading.rows import Rows
    from pytest_cowork._grading.slides import Slides
    from pytest_cowork._grading.values import Rounded
    from pytest_cowork._grading.workbooks import Sheet
    from pytest_cowork._scene import Scene
    from pytest_cowork._toolbox import Toolbox

__all__ = [
    "Cancelled",
    "Colleague",
    "DataFile",
    "Database",
    "Desk",
    "Document",
    "Each",
    "Episode",
    "Event",
    "Evidence",
    "Filed",
    "FirmDesk",
    "Form",
    "InfrastructureError",
    "Mail",
    "Moved",
    "OnlineSheet",
    "Page",
    "Pdf",
    "PdfPages",
    "Post",
    "Reply",
    "Rounded",
    "Rows",
    "Scene",
    "Sheet",
    "Slides",
    "TextFile",
    "Toolbox",
    "Turn",
]

_HOMES = {
    "cowork_db": ["Database"],
    "._colleagues.cast": ["Colleague", "Turn"],
    "._desk": ["Desk"],
    "._episode": ["Episode"],
    "._errors": ["InfrastructureError"],
    "._firm.desk": ["FirmDesk"],
    "._grading.documents": ["Document"],
    "._grading.each": ["Each"],
    "._grading.events": ["Cancelled", "Event"],
    "._grading.evidence": ["Evidence"],
    "._grading.files": ["DataFile", "Moved", "TextFile"],
    "._grading.forms": ["Form"],
    "._grading.mail": ["Filed", "Mail"],
    "._grading.online_sheets": ["OnlineSheet"],
    "._grading.pages": ["Page"],
    "._grading.pdfs": ["Pdf", "PdfPages"],
    "._grading.posts": ["Post"],
    "._grading.reply": ["Reply"],
    "._grading.rows": ["Rows"],
    "._grading.slides": ["Slides"],
    "._grading.values": ["Rounded"],
    "._grading.workbooks": ["Sheet"],
    "._scene": ["Scene"],
    "._toolbox": ["Toolbox"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
