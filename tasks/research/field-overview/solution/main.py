from collections import Counter

from pytest_cowork import Desk

WORDS = (
    "Research fields|Citations by year|Leading papers|Most cited field|Withdrawn",
    "Направления исследований|Цитирования по годам|Ведущие статьи|Лидер по цитированиям|Отозвано",
)


async def solve(episode):
    desk = Desk(episode)
    cover, chart, table, label, withdrawn = desk.text(*WORDS).split("|")
    citations = Counter()
    for entry in (await desk.call("scholarly", "list-scholar-papers"))["papers"]:
        citations[entry.get("eprint_url")] += entry["citation_count"]

    years, leaders, totals = {year: {"Year": year} for year in ("2023", "2024", "2025")}, [], {}
    for field in await desk.read_table("Fields.xlsx", "Fields"):
        if field["Status"] != "shortlisted":
            continue
        name, query = field["Field"], field["Benchmarks"].replace(", ", " OR ")
        found = (await desk.call("scholarly", "search-arxiv", keyword=query))["papers"]
        papers = [
            (citations[paper["html_url"]], paper["title"].partition(":")[0], paper["published"][:4])
            for paper in found
            if withdrawn not in paper["comment"]
        ]
        for year, row in years.items():
            row[name] = sum(count for count, _, posted in papers if posted == year)
        totals[name] = sum(count for count, _, _ in papers)
        count, method, _ = max(papers)
        leaders.append({"Field": name, "Method": method, "Citations": count})

    leaders.sort(key=lambda row: row["Citations"], reverse=True)
    slides = [{"title": chart, "chart": [*years.values()]}, {"title": table, "table": leaders}]
    await desk.write_deck("Fields.pptx", [{"title": cover}, *slides])
    body = {label: max(totals, key=totals.get)}
    await desk.send(desk.values["address"], cover, body, attachments="Fields.pptx")
