from itertools import permutations

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    found = await desk.call("google_sheet", "search_spreadsheets", query="Research grants")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Applications"}
    _, *applications = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    reviewers = await desk.read_table("Fit.xlsx", "Fit")

    index = (await desk.call("scholarly", "list-scholar-papers"))["papers"]
    circles = [set(work["authors"]) for work in index]
    for link in (await desk.call("memory", "read_graph"))["relations"]:
        if link["relationType"] == "declared_conflict_with":
            circles.append({link["from"], link["to"]})

    plans = []
    for order in permutations(reviewers, len(applications)):
        pairs = list(zip(applications, order, strict=True))
        meetings = [{applicant, row["Reviewer"]} for (_, applicant), row in pairs]
        if not any(two <= circle for two in meetings for circle in circles):
            plans.append([[row["Reviewer"], row[code]] for (code, _), row in pairs])
    total, best = max((sum(score for _, score in plan), plan) for plan in plans)

    await desk.call("google_sheet", "update_cells", range="C2", data=best, **sheet)
    return f"{desk.text('Total score', 'Сумма баллов')}: {total}"
