"""The checks of a PDF file."""

import difflib
from collections.abc import Iterable, Iterator
from datetime import datetime

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import FileCheck
from pytest_cowork._grading.documents import Document
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.pdf_layout import read_pdf, reading_pages
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import show

_Content = tuple[str, tuple[bytes, ...]]


class Pdf(Document):
    """As `Document`, for a PDF file. A heading is text that is larger than the body's."""

    _read = staticmethod(read_pdf)


class PdfPages(FileCheck):
    """A PDF file of exactly these pages of other PDFs, in this order.

    Each is a source and a page number from 1. A source is an input file's path, or a file's bytes.
    """

    def __init__(self, path: str, pages: Iterable[tuple[str | bytes, int]]) -> None:
        super().__init__(path)
        self._pages = list(pages)
        if not self._pages:
            raise TaskError(f"{self._name} needs at least one page.")
        self._wanted: list[_Content] = []

    def _judge(self, evidence: Evidence) -> Judgement:
        evidence.accept(self._path)
        wanted = self._wanted = self._wanted or list(self._sources(evidence))
        found = evidence._parse(self._path, _contents)
        comparison = difflib.SequenceMatcher(None, wanted, found, autojunk=False)
        findings = tuple(
            Finding(f"page {c + 1}", _beginnings(wanted[a:b]), _beginnings(found[c:d]))
            for kind, a, b, c, d in comparison.get_opcodes()
            if kind != "equal"
        )
        return Judgement(comparison.ratio(), findings)

    def _sources(self, evidence: Evidence) -> Iterator[_Content]:
        start, known = evidence._start, {}
        for source, number in self._pages:
            name = source if isinstance(source, str) else "a source"
            data = start.files.get(source) if isinstance(source, str) else source
            if data is None:
                raise TaskError(f"{self._name}: {name} is not an input file.")
            if data not in known:
                known[data] = _contents(name, data, start.now)
            if not 1 <= number <= len(known[data]):
                raise TaskError(f"{self._name}: {name} has no page {number}.")
            yield known[data][number - 1]


def _contents(path: str, data: bytes, now: datetime) -> list[_Content]:
    """What tells pages apart, whichever program copied them."""
    with reading_pages(path, data) as pages:
        return [
            (squash(page.extract_text_simple()), tuple(i["stream"].get_data() for i in page.images))
            for page in pages
        ]


def _beginnings(pages: list[_Content]) -> str:
    return f"what begins {show([text[:60] for text, _ in pages[:3]])}" if pages else "no page"
