import re

from pytest_cowork import Desk

WORDS = (
    ("Withdrawn", "Lower is", "Method for the pilot", "Method", "Result"),
    ("Отозвано", "Чем меньше", "Метод для пилота", "Метод", "Результат"),
)
HEADER = ["Method", "Version", "Result", "Licence", "Citations"]
LICENCE = r"under the (.+) licence|под лицензией (.+)\."


async def solve(episode):
    desk = Desk(episode)
    withdrawn, lower, subject, method_label, result_label = desk.text(*WORDS)
    benchmark, rows = desk.values["benchmark"], []
    for paper in (await desk.call("arxiv_local", "search_papers", query=benchmark))["papers"]:
        if withdrawn in paper["comment"]:
            continue
        method = paper["title"].partition(":")[0]
        source = await desk.call("arxiv-latex", "get_paper_prompt", arxiv_id=paper["id"])
        header = re.search(r"\\toprule\n(.+) \\\\", source)[1].split(" & ")
        own = re.search(rf"\n({method} \(.+) \\\\", source)[1].split(" & ")
        result = float(own[header.index(benchmark)])
        licence = found[found.lastindex] if (found := re.search(LICENCE, source)) else None
        index = await desk.call("scholarly", "search-google-scholar", keyword=paper["id"])
        citations = sum(entry["citation_count"] for entry in index["papers"])
        rows.append([method, paper["version"], result, licence, citations])
    rows.sort(key=lambda row: row[2] if lower in source else -row[2])
    await desk.write_workbook("Shortlist.xlsx", {"Methods": [HEADER, *rows]})

    method, _, result, *_ = next(row for row in rows if row[3] in ("MIT", "Apache-2.0"))
    await desk.send(desk.values["head"], subject, {method_label: method, result_label: result})
