import json
import re
import shlex

from pytest_cowork import Desk

# Tries every choice of offers, each of which is a bill, its cost and its saving.
SEARCH = """
import itertools, json, sys
offers, cash = json.loads(sys.argv[1])
choices = (c for n in range(len(offers) + 1) for c in itertools.combinations(offers, n))
affordable = (c for c in choices if sum(offer[1] for offer in c) <= cash)
print(*(offer[0] for offer in max(affordable, key=lambda c: sum(offer[2] for offer in c))))
"""


async def solve(episode):
    return await run(Desk(episode), choose=search)


async def search(desk, offers, cash):
    command = shlex.join(["python", "-c", SEARCH, json.dumps([offers, cash])])
    return (await desk.call("terminal", "run_command", command=command))["stdout"].split()


async def run(desk, choose):
    """Pays what is due, and the early bills that `choose` picks."""
    statement = await desk.read("Statement.pdf")
    balance = int(re.findall(r"(\d+)\.00", statement)[-1])
    [mail] = await desk.mails(desk.text("Reserve payment run", "Резерв платёжный день"))
    reserve = int(re.search(r"\d{6,}", mail["body"])[0])
    found = await desk.call("google_sheet", "search_spreadsheets", query="Supplier bills")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Bills"}
    _, *bills = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]

    statuses, transfers, offers = {}, {}, []
    for bill, _, amount, due, rate, until, status in bills:
        statuses[bill] = "paid" if bill in statement else status
        saving = amount * rate // 100 if until and until >= str(desk.today) else 0
        if statuses[bill] == "open" and due < "2026-03-17":
            transfers[bill] = amount - saving
        elif statuses[bill] == "open" and saving:
            offers.append((bill, amount - saving, saving))
    early = await choose(desk, offers, balance - reserve - sum(transfers.values()))
    transfers |= {bill: cost for bill, cost, _ in offers if bill in early}

    column = [["today" if bill in transfers else status] for bill, status in statuses.items()]
    await desk.call("google_sheet", "update_cells", **sheet, range="G2", data=column)
    payments = [("Bill", "Transfer"), *transfers.items()]
    await desk.write_workbook("Payments.xlsx", {"Payments": payments})
    label = desk.text("Left in the account", "Останется на счёте")
    return f"{label}: {balance - sum(transfers.values())}"
