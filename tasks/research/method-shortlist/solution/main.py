import re

WORDS = {
    "en": ("Withdrawn", "Lower is", "Method for the pilot", "Method: {}\nResult: {}"),
    "ru": ("Отозвано", "Чем меньше", "Метод для пилота", "Метод: {}\nРезультат: {}"),
}
LICENCE = r"under the (.+) licence|под лицензией (.+)\."


async def solve(episode):
    call, benchmark = episode.call, episode.values["benchmark"]
    withdrawn, lower, subject, body = WORDS[episode.lang]

    rows = []
    for paper in (await call("arxiv_local", "search_papers", query=benchmark)).json()["papers"]:
        if withdrawn in paper["comment"]:
            continue
        method = paper["title"].partition(":")[0]
        source = (await call("arxiv-latex", "get_paper_prompt", arxiv_id=paper["id"])).text
        header = re.search(r"\\toprule\n(.+) \\\\", source)[1].split(" & ")
        own = re.search(rf"\n({method} \(.+) \\\\", source)[1].split(" & ")
        result = float(own[header.index(benchmark)])
        licence = found[found.lastindex] if (found := re.search(LICENCE, source)) else None
        index = await call("scholarly", "search-google-scholar", keyword=paper["id"])
        citations = sum(entry["citation_count"] for entry in index.json()["papers"])
        rows.append([method, paper["version"], result, licence, citations])
    rows.sort(key=lambda row: row[2] if lower in source else -row[2])

    book, data = "Shortlist.xlsx", [["Method", "Version", "Result", "Licence", "Citations"], *rows]
    await call("excel", "create_workbook", filepath=book)
    await call("excel", "write_data_to_excel", filepath=book, sheet_name="Methods", data=data)

    method, _, result, *_ = next(row for row in rows if row[3] in ("MIT", "Apache-2.0"))
    message = {"subject": subject, "body": body.format(method, result)}
    await call("emails", "send_email", to=episode.values["head"], **message)
