from pytest_cowork import Mail, Slides

PAPERS = """
    SELECT split_part(p.title, ':', 1) AS method, extract(year FROM published)::int AS year,
           sum(citation_count) AS citations
    FROM scholarly.arxiv_papers p JOIN scholarly.scholar_papers e ON e.title = p.title
    WHERE comment !~ 'Withdrawn|Отозвано'
      AND EXISTS (SELECT FROM string_to_table(%s, ', ') name WHERE strpos(p.abstract, name) > 0)
    GROUP BY p.id ORDER BY citations DESC
"""
TITLES = (
    ("Research fields", "Citations by year", "Leading papers"),
    ("Направления исследований", "Цитирования по годам", "Ведущие статьи"),
)


def expect(scene):
    fields = {name: scene.query(PAPERS, [each]) for name, each in scene.values["shortlist"].items()}
    years = [
        {"Year": year}
        | {name: sum(p["citations"] for p in fields[name] if p["year"] == year) for name in fields}
        for year in (2023, 2024, 2025)
    ]
    leaders = [
        {"Field": name, "Method": papers[0]["method"], "Citations": papers[0]["citations"]}
        for name, papers in fields.items()
    ]
    leaders.sort(key=lambda row: -row["Citations"])
    top = max(fields, key=lambda name: sum(year[name] for year in years))
    cover, chart, table = scene.text(*TITLES)
    return [
        Slides("Fields.pptx", titles=[cover, chart, table]),
        Slides("Fields.pptx", slide=chart, chart=years, key="Year", order_by="Year"),
        Slides("Fields.pptx", slide=table, table=leaders, key="Field", order_by="Citations"),
        Mail(
            to=scene.values["address"],
            subject=cover,
            states={scene.text("Most cited field", "Лидер по цитированиям"): top},
            attachments=["Fields.pptx"],
        ),
    ]
