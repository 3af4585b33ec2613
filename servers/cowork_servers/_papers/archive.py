"""The `arxiv_local` server: a preprint archive, and the papers downloaded from it."""

from datetime import date, datetime, time
from typing import Literal

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Product, Table, ToolError, between, equal
from cowork_servers._papers import ids
from cowork_servers._papers.listing import (
    LISTING_PAGE,
    MOST_FOUND,
    SEARCH_PAGE,
    page_of_papers,
    shown,
)
from cowork_servers._papers.search import in_category, search

arxiv_local = Product("arxiv_local", database=True)

_PAPERS = Table("arxiv.papers", "paper")
_UNLISTED = ("markdown_content", "links")


@arxiv_local.tool(Effect.READS)
def search_papers(
    context: Context,
    query: str,
    max_results: int | None = None,
    date_from: str | None = None,
    date_to: str | None = None,
    categories: list[str] | None = None,
    sort_by: Literal["relevance", "date"] | None = None,
    page: int = 1,
) -> Row:
    """Search the archive by title, abstract, author or id. 10 a page, or up to 50.

    Every word must match. Also takes "a phrase", OR, ANDNOT, brackets, ti:, au:, abs: and cat:. An
    empty query lists everything, the newest first. The dates are YYYY-MM-DD, of the first version,
    and both count. A paper needs one of the categories, such as cs.LG.
    """
    period = between("published", _moment(date_from, time.min), _moment(date_to, time.max))
    papers = [
        paper
        for paper in _PAPERS.select(context, period, order=["-published"])
        if not categories or any(in_category(paper, category) for category in categories)
    ]
    found, how = search(context, papers, query)
    if sort_by == "date":
        found.sort(key=papers.index)
    size = SEARCH_PAGE if max_results is None else min(max_results, MOST_FOUND)
    return {"matched": how, **page_of_papers(found, page, size, *_UNLISTED)}


@arxiv_local.tool(Effect.ADDS)
def download_paper(context: Context, paper_id: str, check_status: bool = False) -> Row:
    """Download a paper's latest version, so that read_paper can read it. No file is written.

    With check_status, only say whether it is downloaded.
    """
    paper = _paper(context, paper_id)
    if not (check_status or paper["is_downloaded"]):
        paper = _PAPERS.update(context, paper["id"], {"is_downloaded": True})
    return _brief(paper, "is_downloaded")


@arxiv_local.tool(Effect.READS)
def list_papers(context: Context, page: int = 1) -> Row:
    """List the papers that are downloaded, the newest first. 200 a page."""
    papers = _PAPERS.select(context, equal("is_downloaded", True), order=["-published"])
    return page_of_papers(list(papers), page, LISTING_PAGE, *_UNLISTED)


@arxiv_local.tool(Effect.READS)
def read_paper(context: Context, paper_id: str) -> Row:
    """Read a downloaded paper as Markdown."""
    paper = _paper(context, paper_id)
    if not paper["is_downloaded"]:
        raise ToolError(f"{paper['id']} is not downloaded. Call download_paper first.")
    if not paper["markdown_content"]:
        raise ToolError(
            f"The archive has no text of {paper['id']}. Search for it for its abstract."
        )
    return _brief(paper, "comment") | {"content": paper["markdown_content"]}


def _brief(paper: Row, *further: str) -> Row:
    return {k: v for k, v in shown(paper).items() if k in ("id", "version", "title", *further)}


def _paper(context: Context, given: str) -> Row:
    paper = ids.find(context, _PAPERS, given)
    wanted, held = ids.version(given), ids.version(paper["id"]) or ids.version(paper["pdf_url"])
    if wanted and held and wanted != held:
        raise ToolError(f"The archive has only v{held} of that paper. Ask for {paper['id']}.")
    return paper


def _moment(day: str | None, hour: time) -> datetime | None:
    try:
        return datetime.combine(date.fromisoformat(day.strip()), hour) if day else None
    except ValueError:
        raise ToolError(f"{str(day)[:200]!r} is not a date. Write it as 2025-01-31.") from None
