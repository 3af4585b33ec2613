import re
from datetime import date, timedelta

from pytest_cowork import Desk

WORDS = (
    ("Reading list", "New preprints", "Methods", "Withdrawn", "taken off"),
    ("Список чтения", "Новые препринты", "Методы", "Отозвано", "отменена"),
)


async def solve(episode):
    desk = Desk(episode)
    title, subject, label, withdrawn, left = desk.text(*WORDS)
    found = await desk.call("notion", "API-post-search", query=title, filter={"value": "database"})
    database = found["results"][0]["id"]
    rows = (await desk.call("notion", "API-post-database-query", database_id=database))["results"]
    entered = {row["properties"]["Preprint"]["rich_text"][0]["text"]["content"] for row in rows}

    for person in (await desk.call("memory", "read_graph"))["entities"]:
        notes = " ".join(person["observations"])
        if left in notes:
            continue
        address, benchmark = (note.split()[-1] for note in person["observations"][:2])
        since = date.fromisoformat(re.search(r"\d{4}-\d\d-\d\d", notes)[0]) + timedelta(days=1)
        found = await desk.call("arxiv_local", "search_papers", query=benchmark, date_from=since)
        papers = [paper for paper in found["papers"] if withdrawn not in paper["comment"]]
        for paper in papers:
            if paper["id"] not in entered:
                row = {"parent": {"page_id": database}, "properties": _cells(paper, address)}
                await desk.call("notion", "API-post-page", **row)
        if papers:
            await desk.send(address, subject, {label: [_method(paper) for paper in papers]})


def _method(paper):
    return paper["title"].partition(":")[0]


def _cells(paper, address):
    return {
        "title": _method(paper),
        "Preprint": {"rich_text": paper["id"]},
        "Posted": {"date": {"start": paper["published"][:10]}},
        "For": {"email": address},
    }
