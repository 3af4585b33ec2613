"""Searching a PDF, and paging through what was found."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import regex

from cowork_servers._kit import Context, Effect, ToolError, not_found, page_of
from cowork_servers._pdf.files import opened, texts
from cowork_servers._pdf.product import pdf_tools

MAX_MATCHES = 2000
MAX_PATTERN = 500
LARGEST_PAGE = 50
_MAX_REPEATS = 100_000
_SECONDS_A_PAGE = 0.5
_AROUND = 100


@dataclass
class _Search:
    id: str
    path: str
    pattern: str
    matches: list[dict[str, Any]]
    is_cut_short: bool
    size: int
    page: int = 1

    @property
    def last_page(self) -> int:
        return max(1, math.ceil(len(self.matches) / self.size))

    def turn_to(self, page: int) -> dict[str, Any]:
        if not 1 <= page <= self.last_page:
            raise ToolError(
                f"The results have the pages 1 to {self.last_page}, and no page {page}."
            )
        self.page = page
        found = page_of("matches", self.matches, page, self.size, LARGEST_PAGE)
        return {"search_id": self.id, "cut_short": self.is_cut_short} | found


@pdf_tools.tool(Effect.READS)
def search_pdf_content(
    context: Context, pdf_file_path: str, pattern: str, page_size: int = 10
) -> dict[str, Any]:
    """Find a regular expression in a PDF, in any letter case. A line break reads as a space.

    Returns the first `page_size` matches (up to 50), and a `search_id` for the rest.
    """
    if page_size < 1:
        raise ToolError("page_size must be 1 or more.")
    wanted = _compiled(pattern)
    with opened(context, pdf_file_path) as reader:
        pages = texts(reader, range(1, len(reader.pages) + 1))
        found = (match for page in pages for match in _matches(wanted, *page))
        matches = list(islice(found, MAX_MATCHES + 1))
    searches = context.once(_searches)
    search = _Search(
        id=f"search-{len(searches) + 1}",
        path=context.workspace.name(pdf_file_path),
        pattern=pattern,
        matches=matches[:MAX_MATCHES],
        is_cut_short=len(matches) > MAX_MATCHES,
        size=min(page_size, LARGEST_PAGE),
    )
    searches[search.id] = search
    return search.turn_to(1)


@pdf_tools.tool(Effect.READS)
def search_pdf_next_page(context: Context, search_id: str) -> dict[str, Any]:
    """Get the next page of a search's matches."""
    search = _find(context, search_id)
    return search.turn_to(search.page + 1)


@pdf_tools.tool(Effect.READS)
def search_pdf_prev_page(context: Context, search_id: str) -> dict[str, Any]:
    """Get the previous page of a search's matches."""
    search = _find(context, search_id)
    return search.turn_to(search.page - 1)


@pdf_tools.tool(Effect.READS)
def search_pdf_go_page(context: Context, search_id: str, page_number: int) -> dict[str, Any]:
    """Get one page of a search's matches, counted from 1."""
    return _find(context, search_id).turn_to(page_number)


@pdf_tools.tool(Effect.READS)
def search_pdf_info(context: Context, search_id: str) -> dict[str, Any]:
    """Tell what a search looked for, which pages of the PDF match, and how far it was read."""
    search = _find(context, search_id)
    return {
        "path": search.path,
        "pattern": search.pattern,
        "total": len(search.matches),
        "cut_short": search.is_cut_short,
        "pdf_pages": sorted({match["pdf_page"] for match in search.matches}),
        "page": search.page,
        "page_size": search.size,
        "last_page": search.last_page,
    }


def _searches(_: Context) -> dict[str, _Search]:
    return {}


def _find(context: Context, search_id: str) -> _Search:
    searches = context.once(_searches)
    if search_id not in searches:
        raise not_found("search", search_id, searches)
    return searches[search_id]


def _compiled(pattern: str) -> "regex.Pattern[str]":
    if not 1 <= len(pattern) <= MAX_PATTERN:
        raise ToolError(f"A pattern has 1 to {MAX_PATTERN} characters.")
    # Compiling unrolls the least count of each repeat, and nested ones multiply.
    counts = regex.findall(r"\{(\d+)", "".join(pattern.split()))
    if math.prod(max(1, int(count)) for count in counts) > _MAX_REPEATS:
        raise ToolError("The pattern repeats too much. Use + or * in place of large counts.")
    try:
        return regex.compile(_without_yo(pattern), regex.IGNORECASE)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise ToolError(
            f"The pattern is no regular expression: {error}. Put \\ before a sign such as ( or +."
        ) from None


def _matches(wanted: "regex.Pattern[str]", number: int, text: str) -> Iterator[dict[str, Any]]:
    text = " ".join(text.split())
    try:
        spans = [m.span() for m in wanted.finditer(_without_yo(text), timeout=_SECONDS_A_PAGE)]
    except TimeoutError:
        raise ToolError("The pattern takes too long to match. Make it simpler.") from None
    for start, end in spans:
        if start < end:
            end = min(end, start + MAX_PATTERN)
            around = text[max(0, start - _AROUND) : end + _AROUND]
            yield {"pdf_page": number, "match": text[start:end], "context": around}


def _without_yo(text: str) -> str:
    return text.replace("ё", "е").replace("Ё", "Е")
