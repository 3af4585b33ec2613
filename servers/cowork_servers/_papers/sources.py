"""The `arxiv-latex` server: the LaTeX sources of preprints."""

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Product, Table, ToolError, not_found, pick
from cowork_servers._papers import ids
from cowork_servers._papers.listing import LISTING_PAGE, page_of_papers
from cowork_servers._papers.search import search
from cowork_servers._papers.sections import Section, sections_in, stored_sections

arxiv_latex = Product("arxiv-latex", database=True)

_SOURCES = Table("arxiv_latex.papers", "source of the paper")
_UNLISTED = ("abstract", "full_prompt", "sections", "raw_latex", "processed_at")


@arxiv_latex.tool(Effect.READS)
def list_papers(context: Context, keyword: str | None = None, page: int = 1) -> Row:
    """List the papers that have a source, or those with the keywords in their title or abstract.

    200 a page. A plain id is a paper's latest version, and one such as 2401.90001v1 an earlier one.
    """
    found, _ = search(context, _SOURCES.select(context), keyword or "")
    return page_of_papers(found, page, LISTING_PAGE, *_UNLISTED)


@arxiv_latex.tool(Effect.READS)
def get_paper_prompt(context: Context, arxiv_id: str) -> str:
    """Get a paper's whole LaTeX source."""
    paper = ids.find(context, _SOURCES, arxiv_id)
    parts = (f"{each.title}\n\n{each.text}" for each in stored_sections(paper["sections"]))
    if not (source := _source(paper) or "\n\n".join(parts)):
        raise ToolError(f"The source of {paper['id']} is empty. Try get_paper_abstract.")
    return source


@arxiv_latex.tool(Effect.READS)
def get_paper_abstract(context: Context, arxiv_id: str) -> Row:
    """Get a paper's title and abstract."""
    paper = ids.find(context, _SOURCES, arxiv_id)
    return pick(paper, "id", "title", "abstract")


@arxiv_latex.tool(Effect.READS)
def list_paper_sections(context: Context, arxiv_id: str) -> Row:
    """List a paper's sections and subsections, each with its path, such as 3.1, and its title."""
    paper = ids.find(context, _SOURCES, arxiv_id)
    sections = [{"path": each.path, "title": each.title} for each in _sections(paper)]
    return {"id": paper["id"], "title": paper["title"], "sections": sections}


@arxiv_latex.tool(Effect.READS)
def get_paper_section(context: Context, arxiv_id: str, section_path: str) -> str:
    """Get the LaTeX of a section with its subsections, by its path, such as 3.1, or its title."""
    sections = _sections(ids.find(context, _SOURCES, arxiv_id))
    wanted = section_path.strip().rstrip(".").casefold()
    found = [
        each
        for each in sections
        if wanted in (each.path, each.title.casefold(), _label(each).casefold())
    ] or [each for each in sections if wanted and wanted in each.title.casefold()]
    if not found:
        raise not_found("section", section_path, map(_label, sections))
    if found[1:]:
        raise ToolError(f"That could be {' or '.join(map(_label, found))}. Give the path.")
    return found[0].text


def _label(section: Section) -> str:
    return f"{section.path} {section.title}"


def _source(paper: Row) -> str:
    return str(paper["full_prompt"] or paper["raw_latex"] or "")


def _sections(paper: Row) -> list[Section]:
    return (
        stored_sections(paper["sections"])
        or sections_in(_source(paper))
        or sections_in(paper["raw_latex"] or "")
    )
