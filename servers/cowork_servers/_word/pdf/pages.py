"""The pages of the PDF: size, margins, header and footer."""

import io
import threading
from datetime import UTC, datetime

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Spacer
from reportlab.platypus.doctemplate import LayoutError

from cowork_servers._kit import ToolError
from cowork_servers._word.document import Document
from cowork_servers._word.markup import number, select, value
from cowork_servers._word.pdf.flow import Flow
from cowork_servers._word.pdf.text import font
from cowork_servers._word.runs import paragraphs_in, text_of

_MOST_CHARACTERS, _LONGEST_PARAGRAPH, _MOST_PARAGRAPHS = 500_000, 20_000, 12_000

# The text that a PAGE field shows, in either of the two ways that fields are stored.
_IS_PAGE = "substring-before(concat(normalize-space({}), ' '), ' ')='PAGE'"
_PAGE_NUMBER = (
    f".//w:fldSimple[{_IS_PAGE.format('@w:instr')}]//w:t"
    f" | .//w:r[w:instrText[{_IS_PAGE.format('.')}]]/following-sibling::w:r[w:fldChar][1]"
    "[w:fldChar/@w:fldCharType='separate']/following-sibling::w:r[1]/w:t"
)

# reportlab keeps its fonts, and their read positions, for the whole process.
TURN = threading.Lock()


def render(document: Document, now: datetime) -> tuple[bytes, str]:
    """The PDF, and the characters that its font lacks."""
    _require_size(document)
    width = _points(document, "w:pgSz/@w:w", 612, 288, 1584)
    height = _points(document, "w:pgSz/@w:h", 792, 288, 1584)
    left, right, top, bottom = (
        _points(document, f"w:pgMar/@w:{side}", 72, 18, min(width, height) / 4)
        for side in ("left", "right", "top", "bottom")
    )
    across, down = width - left - right, height - top - bottom

    def decorate(canvas: Canvas, _: object) -> None:
        canvas.setDateFormatter(lambda *_: f"D:{now.astimezone(UTC):%Y%m%d%H%M%S}Z")
        for kind, base, room in (("header", height - top, top / 2), ("footer", 0, bottom * 0.9)):
            flowables = _running(document, flow, kind, across, canvas.getPageNumber())
            _frame(left, base, across, room).addFromList(flowables, canvas)

    with TURN:
        flow = Flow(document, down)
        story = [*flow.blocks(document.body, across), Spacer(0, 0), *flow.notes(across)]
        template = BaseDocTemplate(
            pdf := io.BytesIO(),
            pagesize=(width, height),
            pageTemplates=[
                PageTemplate(frames=_frame(left, bottom, across, down), onPage=decorate)
            ],
            title=document.properties.title,
            author=document.properties.author,
            initialFontName=font().fontName,
            invariant=True,
        )
        try:
            template.build(story)
        except LayoutError:
            raise ToolError("A table cell does not fit on a page. Shorten or widen it.") from None
    return pdf.getvalue(), "".join(sorted(flow.text.missing))


def _running(document: Document, flow: Flow, kind: str, width: float, page: int) -> list[Flowable]:
    """The usual header or footer of the last section that has one, for this page."""
    references = select(document.body, f".//w:{kind}Reference[@w:type='default']")
    for reference in references[-1:]:
        if (root := document.linked(kind, value(reference, "@r:id"))) is not None:
            for shown in select(root, _PAGE_NUMBER):
                shown.text = str(page)
            return flow.blocks(root, width)
    return []


def _require_size(document: Document) -> None:
    lengths = [len(text_of(p)) for _, story in document.stories() for p in paragraphs_in(story)]
    if (
        len(lengths) > _MOST_PARAGRAPHS
        or sum(lengths) > _MOST_CHARACTERS
        or max(lengths, default=0) > _LONGEST_PARAGRAPH
    ):
        raise ToolError(
            f"A PDF may hold {_MOST_CHARACTERS:,} characters in {_MOST_PARAGRAPHS:,} paragraphs "
            f"and cells, each of at most {_LONGEST_PARAGRAPH:,}. Split the document up."
        )


def _points(document: Document, path: str, usual: int, least: float, most: float) -> float:
    return min(most, max(least, number(document.section, path, 20 * usual) / 20))


def _frame(left: float, bottom: float, width: float, height: float) -> Frame:
    return Frame(left, bottom, width, height, 0, 0, 0, 0)
