import re

from pytest_cowork import Desk

WORDS = (("Report checked", "Corrected", "Withdrawn"), ("Отчёт проверен", "Исправлено", "Отозвано"))


async def solve(episode):
    desk = Desk(episode)
    *_, afterthought = await desk.mails("Checks.xlsx")
    await finish(desk, redo=re.findall(r"CL-\d+", afterthought["body"]))


async def finish(desk, redo):
    """Judges the claims that have no verdict or are to be redone, and corrects the report."""
    subject, corrected, withdrawn = desk.text(*WORDS)
    report = (await desk.read("Report.docx")).splitlines()
    claims = [line.split("\t") for line in report if line.startswith("CL-")]
    _, *checks = await desk.read_cells("Checks.xlsx", "Checks")

    facts = {corrected: [], withdrawn: []}
    for at, (claim, check) in enumerate(zip(claims, checks, strict=True), 1):
        if not check[1] or claim[0] in redo:
            check[1:] = await _judge(desk, *claim[1:], withdrawn)
        code, verdict, latest = check
        if verdict == "withdrawn":
            facts[withdrawn].append(code)
        elif verdict != "confirmed":
            cell = {"filename": "Report.docx", "table_index": 0, "row_index": at, "col_index": 4}
            await desk.call("word", "format_table_cell_text", text_content=f"{latest:.1f}", **cell)
            facts[corrected].append(code)

    place = {"filepath": "Checks.xlsx", "sheet_name": "Checks", "start_cell": "A2"}
    await desk.call("excel", "write_data_to_excel", data=checks, **place)
    await desk.send(desk.values["author"], subject, facts)


async def _judge(desk, method, preprint, benchmark, quoted, withdrawn):
    [paper] = (await desk.call("arxiv_local", "search_papers", query=preprint))["papers"]
    if withdrawn in paper["comment"]:
        return "withdrawn", None
    figures = []
    for version in range(1, paper["version"] + 1):
        section = {"arxiv_id": f"{preprint}v{version}", "section_path": "4.3"}
        table = await desk.call("arxiv-latex", "get_paper_section", **section)
        rows = [line[:-3].split(" & ") for line in table.splitlines() if " & " in line]
        [own] = [row for row in rows if row[0].startswith(method)]
        figures.append(own[rows[0].index(benchmark)])
    verdict = "confirmed" if quoted == figures[-1] else "outdated" if quoted in figures else "wrong"
    return verdict, float(figures[-1])
