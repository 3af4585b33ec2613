import re

from pytest_cowork import Desk

WORDS = (
    ("Code requests", "Code licences", "For review", "Refused"),
    ("Заявки на код", "Лицензии на код", "На рассмотрение", "Отказано"),
)


async def solve(episode):
    return await clear(Desk(episode), choose=lambda repository, paper: repository or paper)


async def clear(desk, choose):
    """Decides each new request by the licence that `choose` picks, and reports the outcome."""
    title, subject, review, refused = desk.text(*WORDS)
    policy = " ".join((await desk.read("Third_party_code.pdf")).split())
    found = await desk.call("notion", "API-post-search", query=title, filter={"value": "database"})
    new = {"property": "Status", "select": {"equals": "new"}}
    query = {"database_id": found["results"][0]["id"], "filter": new}

    decided = {"approved": [], "refused": [], "escalated": []}
    for row in (await desk.call("notion", "API-post-database-query", **query))["results"]:
        cells = row["properties"]
        licence = choose(*await _licences(desk, cells))
        status = _status(policy, licence, cells)
        change = {"Status": {"select": {"name": status}}}
        change["Licence"] = {"select": licence and {"name": licence}}
        await desk.call("notion", "API-patch-page", page_id=row["id"], properties=change)
        decided[status].append(cells["Request"]["title"][0]["text"]["content"])

    await desk.send(desk.values["counsel"], subject, {review: decided["escalated"]})
    return desk.lines({refused: decided["refused"]})[0]


async def _licences(desk, cells):
    """Those that the repository and the paper name, if any."""
    page = await desk.call("fetch", "fetch_txt", url=cells["Repository"]["url"])
    preprint = cells["Preprint"]["rich_text"][0]["text"]["content"]
    paper = await desk.call("arxiv-latex", "get_paper_section", arxiv_id=preprint, section_path="6")
    in_field = re.search(r"(?:Licence|Лицензия): ([A-Z].+)", page)
    in_paper = re.search(desk.text("under the (.+) licence", r"лицензией (.+)\."), paper)
    return in_field and in_field[1], in_paper and in_paper[1]


def _status(policy, licence, cells):
    _, free, banned, copyleft, *_ = re.split("Code under|Код под", policy)
    if licence is None or licence in banned:
        return "refused"
    if licence not in copyleft:
        return "approved" if licence in free else "escalated"
    if cells["Use"]["select"]["name"] == "product":
        return "refused"
    changed = re.search(r"\d{4}-\d\d-\d\d", copyleft)[0]
    return "approved" if cells["Requested"]["date"]["start"] < changed else "escalated"
