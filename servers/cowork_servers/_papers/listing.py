"""Papers as results show them."""

from collections.abc import Sequence

from cowork_db import Row
from cowork_servers._kit import given, page_of, without
from cowork_servers._papers import ids
from cowork_servers._papers.search import names

SEARCH_PAGE = 10
MOST_FOUND = 50
LISTING_PAGE = 200


def shown(paper: Row, *hidden: str) -> Row:
    """Without its empty columns. Its version is the one that its PDF's address names."""
    row = paper | {"version": ids.version(paper.get("pdf_url"))}
    if "authors" in row:
        row["authors"] = names(row["authors"])
    return given(**without(row, *hidden))


def page_of_papers(papers: Sequence[Row], page: int, size: int, *hidden: str) -> Row:
    result = page_of("papers", papers, page, size, LISTING_PAGE)
    return result | {"papers": [shown(paper, *hidden) for paper in result["papers"]]}
