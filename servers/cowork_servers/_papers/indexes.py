"""The `scholarly` server: an index of preprints, and one of citations."""

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Product, Table
from cowork_servers._papers.listing import LISTING_PAGE, SEARCH_PAGE, page_of_papers
from cowork_servers._papers.search import search

scholarly = Product("scholarly", database=True)

_PREPRINTS = Table("scholarly.arxiv_papers", "preprint")
_CITED = Table("scholarly.scholar_papers", "paper")


@scholarly.tool(Effect.READS, "search-arxiv")
def search_preprints(context: Context, keyword: str, page: int = 1) -> Row:
    """Search preprints by title, abstract, author or id. 10 a page, the best match first.

    Every word must match. Also takes "a phrase", OR, -word, brackets, ti:, au:, abs: and cat:.
    """
    found, how = search(context, _PREPRINTS.select(context, order=["-published"]), keyword)
    return {"matched": how, **page_of_papers(found, page, SEARCH_PAGE)}


@scholarly.tool(Effect.READS, "search-google-scholar")
def search_citations(context: Context, keyword: str, page: int = 1) -> Row:
    """Search the citation index by title, abstract, author or preprint id. 10 a page.

    Also takes "a phrase", OR, -word, intitle:, author: and source:. If no paper has every word,
    those with some of them are given, and `matched` says so.
    """
    papers = _CITED.select(context, order=["-citation_count"])
    found, how = search(context, papers, keyword, or_any_word=True)
    return {"matched": how, **page_of_papers(found, page, SEARCH_PAGE)}


@scholarly.tool(Effect.READS, "list-scholar-papers")
def list_citations(context: Context, page: int = 1) -> Row:
    """List the citation index, the most cited first, without abstracts. 200 a page."""
    papers = list(_CITED.select(context, order=["-citation_count"]))
    return page_of_papers(papers, page, LISTING_PAGE, "abstract", "bib")
