"""A plain PDF from paragraphs and tables: a task's input, or an altered copy of an answer."""

import io
from collections.abc import Iterable, Sequence
from xml.sax.saxutils import escape

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Table

from cowork_servers._word.pdf.pages import TURN
from cowork_servers._word.pdf.text import font
from pytest_cowork._layouts import as_text

_BODY, _MARGIN, _PADDING = 10, 56, 6
_SIZES = {"#": 18, "##": 14, "###": 12}


def typeset(blocks: Iterable[str | Sequence[Sequence[object]]], *, ruled: bool = True) -> bytes:
    """A paragraph may begin with `# `, `## `, `### ` or `- `. One that is `---` ends the page."""
    with TURN:
        story = [_text(each) if isinstance(each, str) else _table(each, ruled) for each in blocks]
        # A table that is too wide gets a wider page, so that no figure is broken.
        widest = max((each.minWidth() for each in story if isinstance(each, Table)), default=0)
        template = SimpleDocTemplate(
            pdf := io.BytesIO(),
            pagesize=(max(A4[0], widest + 2 * (_MARGIN + _PADDING)), A4[1]),
            leftMargin=_MARGIN,
            rightMargin=_MARGIN,
            initialFontName=font().fontName,
            invariant=True,
        )
        template.build(story or [_text("")])
    return pdf.getvalue()


def _text(block: str) -> Flowable:
    if block == "---":
        return PageBreak()
    mark, _, rest = block.partition(" ")
    if mark in _SIZES:
        return _paragraph(rest, _SIZES[mark])
    return _paragraph(f"• {rest}" if mark == "-" else block, _BODY)


def _paragraph(text: str, size: int) -> Paragraph:
    style = ParagraphStyle(
        "", fontName=font().fontName, fontSize=size, leading=1.2 * size, spaceAfter=0.8 * size
    )
    return Paragraph(escape(text).replace("\n", "<br/>"), style)


def _table(rows: Sequence[Sequence[object]], ruled: bool) -> Table:
    texts = as_text(rows)
    widths = [
        min(200, max(font().stringWidth(text, _BODY) for text in column)) + 2 * _PADDING + 1
        for column in zip(*texts, strict=True)
    ]
    cells = [[_paragraph(text, _BODY) for text in row] for row in texts]
    table = Table(cells, widths, repeatRows=1, hAlign="LEFT", spaceAfter=3 * _BODY)
    table.setStyle([("VALIGN", (0, 0), (-1, -1), "TOP")])
    if ruled:
        table.setStyle([("GRID", (0, 0), (-1, -1), 0.5, "#000000")])
    return table
