import re
from collections import Counter

from pytest_cowork import Desk


async def solve(episode):
    await settle(Desk(episode), identity=lambda wording, paper: paper["id"])


async def settle(desk, identity):
    """Decides and credits the claims. Those of one fellow with one `identity` are duplicates."""
    rules = await desk.read("Bonus_rules.pdf")
    rise = re.search(r"\d{4}-\d\d-\d\d", rules)[0]
    old, new = re.findall(r"(\d{5,})\W+(\d{5,})", rules)

    decisions, earned, seen, fellow = [["Claim", "Decision", "Bonus"]], Counter(), set(), None
    for number, name, wording, _ in await desk.read_cells("Claims.xlsx", "Claims"):
        if not isinstance(number, int):
            continue
        fellow = fellow if name == desk.text("ditto", "то же") else name
        paper, decision, bonus = await _find(desk, wording), "accepted", 0
        if desk.text("Withdrawn", "Отозвано") in paper["comment"]:
            decision = "withdrawn"
        elif fellow not in paper["authors"]:
            decision = "not_author"
        elif (fellow, identity(wording, paper)) in seen:
            decision = "duplicate"
        else:
            prizes = old if paper["published"] < rise else new
            bonus = int(prizes["journal_ref" in paper]) // len(paper["authors"])
        seen.add((fellow, identity(wording, paper)))
        earned[fellow] += bonus
        decisions.append([number, decision, bonus])
    await desk.write_workbook("Decisions.xlsx", {"Decisions": decisions})

    found = await desk.call("google_sheet", "search_spreadsheets", query="Fellowship accounts")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Fellows"}
    _, *accounts = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    balances = [[balance + earned[name]] for name, _, balance in accounts]
    await desk.call("google_sheet", "update_cells", range="C2", data=balances, **sheet)


async def _find(desk, wording):
    """By the preprint's id, or else by the method's name, which begins a title and is in a DOI."""
    if preprint := re.search(r"\d{4}\.\d{5}", wording):
        keyword = preprint[0]
    else:
        keyword = "ti:" + re.search(r"\w+", wording.rpartition("/")[2])[0]
    return (await desk.call("scholarly", "search-arxiv", keyword=keyword))["papers"][0]
