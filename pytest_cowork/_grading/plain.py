"""All the words and figures of a file, whatever its kind."""

from datetime import datetime
from itertools import groupby

from cowork_servers._kit import ToolError
from pytest_cowork._grading.decks import read_deck
from pytest_cowork._grading.documents import read_document
from pytest_cowork._grading.pdf_layout import read_pdf
from pytest_cowork._grading.workbooks import read_entries


def plain_text(name: str, data: bytes, now: datetime) -> str:
    """Empty if it cannot be read."""
    try:
        if name.lower().endswith(".docx"):
            return "\n".join(block.text for block in read_document(name, data, now))
        if name.lower().endswith(".pdf"):
            return "\n".join(block.text for block in read_pdf(name, data, now))
        if name.lower().endswith(".pptx"):
            return "\n".join(slide.everything() for slide in read_deck(name, data, now))
        if name.lower().endswith(".xlsx"):
            return "\n".join(_rows(name, data))
    except ToolError:
        return ""
    # Separators become tabs, or `10,20` in a CSV file would read as one figure.
    text = data.decode(errors="replace")
    return text.replace(max(",;", key=text.count), "\t") if name.lower().endswith(".csv") else text


def _rows(name: str, data: bytes) -> list[str]:
    """Each begins with its sheet's name, and has tabs between its filled cells."""
    lines = []
    for sheet, cells in read_entries(name, data).items():
        rows = groupby(sorted(cells.items()), lambda cell: cell[0][0])
        lines += ["\t".join([sheet, *(str(value) for _, value in row)]) for _, row in rows] or [
            sheet
        ]
    return lines
