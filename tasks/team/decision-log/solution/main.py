import re

from pytest_cowork import Desk

SIGNS = {
    "approved": "Approved|одобрить",
    "rejected": "Turned down|отклонить",
    "deferred": "Put off|отложить",
}


async def solve(episode):
    desk = Desk(episode)
    found = await desk.call("google_sheet", "search_spreadsheets", query="Decision log")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Decisions"}
    _, *rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    log = {code: [*cells, "", ""][:3] for code, _, *cells in rows}
    for code, day, words in await records(desk):
        for status, sign in SIGNS.items():
            if re.search(sign, words) and day > log[code][1]:
                budget = (
                    int(re.search(r"(\d+) (?:rou|руб)", words)[1]) if status == "approved" else ""
                )
                log[code] = [status, day, budget]
    await desk.call("google_sheet", "update_cells", **sheet, range="C2", data=[*log.values()])
    await refresh_deck(desk, log.values())


async def records(desk):
    """The proposal's code, the day and the words of all that was noted or remembered."""
    found = []
    for entity in (await desk.call("memory", "read_graph"))["entities"]:
        dated = re.findall(r"(\d{4}-\d\d-\d\d)(.+)", "\n".join(entity["observations"]))
        found += [(entity["name"], day, words) for day, words in dated]
    for page in (await desk.call("teamly", "search_pages", query="- P-"))["pages"]:
        body = (await desk.call("teamly", "get_page", page_id=page["id"]))["body"]
        items = re.findall(r"(P-\d+)(.+)", body)
        found += [(code, page["title"].split()[-1], words) for code, words in items]
    return found


async def refresh_deck(desk, decisions):
    await desk.call("pptx", "open_presentation", file_path="Decisions.pptx")
    slides = (await desk.call("pptx", "extract_presentation_text"))["slides"]
    chart, lines = (slide["shapes"][-1] for slide in slides[1:])
    (_, name), *bars = chart["rows"]
    statuses = [status for status, _ in bars]
    counts = [sum(decision[0] == status for decision in decisions) for status in statuses]
    data = {"categories": statuses, "series_data": [{"name": name, "values": counts}]}
    place = {"slide_index": 1, "shape_index": chart["shape_index"]}
    await desk.call("pptx", "update_chart_data", **place, **data)
    grants = [int(budget) for *_, budget in decisions if budget]
    text = re.sub(r"\d+", "{}", lines["text"]).format(sum(grants), max(grants))
    await desk.call("pptx", "populate_placeholder", slide_index=2, placeholder_idx=1, text=text)
    await desk.call("pptx", "save_presentation", file_path="Decisions.pptx")
