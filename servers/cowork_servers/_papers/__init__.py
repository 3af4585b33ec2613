"""The `scholarly`, `arxiv_local` and `arxiv-latex` servers: papers to find and to read."""

from cowork_servers._papers.archive import arxiv_local
from cowork_servers._papers.indexes import scholarly
from cowork_servers._papers.sources import arxiv_latex

__all__ = ["arxiv_latex", "arxiv_local", "scholarly"]
