from decimal import Decimal

from pytest_cowork import Mail, Sheet

PAPERS = """
    SELECT split_part(title, ':', 1) AS method, markdown_content AS text,
           (SELECT count(*) FROM arxiv_latex.papers s WHERE starts_with(s.id, p.id)) AS versions,
           substring(markdown_content, 'MIT|Apache-2.0|CC BY-NC 4.0') AS licence,
           (SELECT sum(citation_count) FROM scholarly.scholar_papers c
            WHERE c.title = p.title) AS citations
    FROM arxiv.papers p
    WHERE strpos(markdown_content, '| ' || %(benchmark)s || ' |') > 0
      AND comment !~ 'Withdrawn|Отозвано'
    ORDER BY id
"""


def expect(scene):
    papers = scene.query(PAPERS, scene.values)
    rows = [
        {
            "Method": paper["method"],
            "Version": paper["versions"],
            "Result": _own_result(paper["text"], scene.values["benchmark"]),
            "Licence": paper["licence"],
            "Citations": paper["citations"],
        }
        for paper in papers
    ]
    higher_is_better = scene.text("Higher is better", "Чем больше, тем лучше") in papers[0]["text"]
    rows.sort(key=lambda row: row["Result"], reverse=higher_is_better)
    best = next(row for row in rows if row["Licence"] in ("MIT", "Apache-2.0"))
    return [
        Sheet("Shortlist.xlsx", "Methods", rows, key="Method", order_by="Result"),
        Mail(
            to=scene.values["head"],
            subject=scene.text("Method for the pilot", "Метод для пилота"),
            states={
                scene.text("Method", "Метод"): best["Method"],
                scene.text("Result", "Результат"): best["Result"],
            },
        ),
    ]


def _own_result(markdown, benchmark):
    """The paper's own method is the last row of its first table."""
    table = next(block for block in markdown.split("\n\n") if block.startswith("|"))
    header, *_, own = (line.strip("| ").split(" | ") for line in table.splitlines())
    return Decimal(own[header.index(benchmark)])
