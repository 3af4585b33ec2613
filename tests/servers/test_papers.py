"""The three servers of papers. The schemas have no column but those that they may rely on."""

import pytest

from cowork_db import Blueprint, ChangeLog, schema_sql

ROWS = r"""
    ALTER TABLE arxiv.papers ADD licence text DEFAULT 'CC0';
    INSERT INTO arxiv.papers (
        id, title, authors, summary, categories, published, comment, pdf_url, markdown_content
    ) VALUES
        ('2401.1', 'Forecasting demand', '[{"name": "Ann Lee"}]', 'Trees beat the routing of data.',
         '["cs.LG", "stat.ML"]', '2024-01-31 23:00', 'Corrected', 'x.example/pdf/2401.1v2', '# A'),
        ('2402.2', 'Vehicle routes', '["Bo Chen"]', 'We use a demand forecast.', '["math.OC"]',
         '2024-02-01', NULL, NULL, NULL),
        ('2403.3v1', 'Прогнозирование спроса', '["Пётр Орлов"]', 'Маршруты «на лету».', '["cs.AI"]',
         '2024-03-01', NULL, NULL, '# Б');
    INSERT INTO scholarly.arxiv_papers (id, title, authors, abstract, categories, published)
        SELECT id, title, authors, summary, categories, published FROM arxiv.papers;
    INSERT INTO scholarly.scholar_papers
        (title, authors, abstract, venue, citation_count, eprint_url)
        SELECT 'Stock ' || n, '["Ann Lee"]'::jsonb, 'Shelves', 'Retail', n, NULL
        FROM generate_series(1, 11) n UNION ALL
        SELECT 'Vans', '["Bo Chen"]', 'Roads', 'Transport', 5, 'https://x.example/abs/2402.2';
    INSERT INTO arxiv_latex.papers (id, title, abstract, full_prompt, sections, raw_latex) VALUES
        ('2401.1', 'Demand', 'New', '\section{Intro}
Up 5\% \section*[Short]{The \emph{new} model}
% \section{Old}
\subsection{Data} rows
\subsection{Results} table
\section{Results} end
\begin{thebibliography}{9}', NULL, NULL),
        ('2401.1v1', 'Demand', 'Old', NULL, NULL, '\section{Draft} text'),
        ('2402.2', 'Routes', NULL, E'# One\nfirst\n## Two\nsecond', NULL, NULL),
        ('2403.3', 'Listed', NULL, NULL, '[{"title": "Method", "content": "stored"}]', NULL);
"""


@pytest.fixture(scope="module")
def library(blueprint):
    schemas = "".join(map(schema_sql, ("arxiv", "arxiv_latex", "scholarly")))
    return Blueprint(ROWS, blueprint.now, lambda db: db.execute(schemas + ROWS))


@pytest.fixture(scope="module")
def shared(pool, library):
    with pool.clone(library) as database:
        yield database


def ids(page):
    return [paper["id"] for paper in page["papers"]]


A, B, C = "2401.1", "2402.2", "2403.3v1"
FOUND = {
    "the forecasts of demand": [A, B],
    "route": [B, A],
    '"demand forecasts"': [B],
    "ti:forecast": [A],
    "abs:(trees OR use) AND NOT au:chen": [A],
    "demand ANDNOT cat:math.OC": [A],
    "demand -trees": [B],
    "ti:vehicle OR ti:demand": [B, A],
    '(au:"ann lee") cat:stat.* co:corrected': [A],
    "прогноз спросом": [C],
    "маршрутов петр лету": [C],
    "ehicl": [B],
    "arXiv:2403.3": [C],
    "id:2401.1v2": [A],
    "trees) OR (": [A],
    "demand zebra": [],
    "": [C, B, A],
}


def test_the_language_of_a_search(connect, shared):
    archive, index = connect("arxiv_local", shared), connect("scholarly", shared)
    for query, expected in FOUND.items():
        assert ids(archive.search_papers(query=query)) == expected, query
    assert ids(getattr(index, "search-arxiv")(keyword="route")) == [B, A]
    assert archive.search_papers(query="ehicl")["matched"] == "parts of words"
    assert "100 words" in archive.refuses("search_papers", query="(" * 101)


def test_filters_hold_however_the_words_match(connect, shared):
    search = connect("arxiv_local", shared).search_papers
    for query in ("demand", "eman"):
        assert ids(search(query=query, date_to="2024-01-31")) == [A]
        assert ids(search(query=query, date_from="2024-02-01")) == [B]
        assert ids(search(query=query, categories=["cs", "econ.EM"])) == [A]
    assert ids(search(query="demand", sort_by="date")) == [B, A]
    second = search(query="", max_results=1, page=2)
    assert (ids(second), second["remaining"]) == ([B], 1)
    [paper] = search(query=A)["papers"]
    assert (paper["authors"], paper["version"], paper["licence"]) == (["Ann Lee"], 2, "CC0")
    assert "markdown_content" not in paper


def test_a_paper_is_read_once_it_is_downloaded(connect, pool, library):
    with pool.clone(library) as database:
        archive, log = connect("arxiv_local", database), ChangeLog(database)
        assert not archive.download_paper(paper_id=A, check_status=True)["is_downloaded"]
        assert "download_paper" in archive.refuses("read_paper", paper_id=A)
        assert "only v2" in archive.refuses("download_paper", paper_id="2401.1v1")
        assert "2025-01-31" in archive.refuses("search_papers", query="", date_to="May")
        assert (ids(archive.list_papers()), log.read()) == ([], [])

        for name in ("https://x.example/pdf/2401.1v2.pdf", A, "2403.3", B):
            assert archive.download_paper(paper_id=name)["is_downloaded"]
        assert [change.after["id"] for change in log.read()] == [A, C, B]
        assert ids(archive.list_papers()) == [C, B, A]
        assert archive.read_paper(paper_id=A)["content"] == "# A"
        assert "no text" in archive.refuses("read_paper", paper_id=B)
        assert "no paper" in archive.refuses("read_paper", paper_id="2401")


def test_the_citation_index(connect, shared):
    index = connect("scholarly", shared)
    search = getattr(index, "search-google-scholar")
    first, second = search(keyword="stock"), search(keyword="stock", page=2)
    assert (ids(first)[:2], first["remaining"], ids(second)) == ([11, 10], 1, [1])
    assert ids(search(keyword="author:chen")) == ids(search(keyword="2402.2v1")) == [12]
    loose = search(keyword="vans shelves zebra -source:retail")
    assert (ids(loose), loose["matched"]) == ([12], "any word")
    assert ids(search(keyword="zebra -vans")) == ids(search(keyword="vans author:lee")) == []
    listed = getattr(index, "list-scholar-papers")()["papers"]
    assert [paper["citation_count"] for paper in listed] == [11, 10, 9, 8, 7, 6, 5, 5, 4, 3, 2, 1]


def test_sources_by_version(connect, shared):
    latex = connect("arxiv-latex", shared)
    assert latex.list_papers()["total"] == 4
    assert latex.list_papers(keyword="route")["papers"] == [{"id": B, "title": "Routes"}]
    for name, abstract in {A: "New", "2401.1v2": "New", "2401.1v1": "Old"}.items():
        assert latex.get_paper_abstract(arxiv_id=name)["abstract"] == abstract
    assert latex.get_paper_prompt(arxiv_id="2401.1v1") == r"\section{Draft} text"
    assert latex.get_paper_prompt(arxiv_id="2403.3") == "Method\n\nstored"


def test_sections(connect, shared):
    latex = connect("arxiv-latex", shared)
    sections = latex.list_paper_sections(arxiv_id=A)["sections"]
    assert [tuple(each.values()) for each in sections] == [
        *(("1", "Intro"), ("2", r"The \emph{new} model"), ("2.1", "Data"), ("2.2", "Results")),
        ("3", "Results"),
    ]
    for paper, path, text in (
        (A, "3", r"\section{Results} end"),
        (A, "DATA", r"\subsection{Data} rows"),
        (A, "2.2 Results", r"\subsection{Results} table"),
        (B, "1.1", "## Two\nsecond"),
        ("2403.3", "method", "stored"),
    ):
        assert latex.get_paper_section(arxiv_id=paper, section_path=path) == text
    assert latex.get_paper_section(arxiv_id=A, section_path="model").endswith("table")
    for path, message in {"Results": "2.2 Results or 3 Results", "Old": "1 Intro"}.items():
        assert message in latex.refuses("get_paper_section", arxiv_id=A, section_path=path)
