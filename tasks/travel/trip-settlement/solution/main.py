import re
from datetime import date

from pytest_cowork import Desk

from .policies import ride_limits, trip_limits

GRADE = "SELECT GRADE FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE EMPLOYEE_ID = {}"
WORDS = (("Trips settled", "To pay out"), ("Расчёт по командировкам", "К выплате"))


async def solve(episode):
    desk = Desk(episode)
    trips = await desk.read_table("Trips.xlsx", "Trips")
    for trip in trips:
        for mail in await desk.mails(trip["Trip"]):
            number, day = re.search(r"(\d+)\D+(\d{4}-\d\d-\d\d)", mail["body"]).groups()
            search = {"date": day, "fromStation": trip["Destination"], "toStation": "MOW"}
            trains = (await desk.call("rzd", "get-trains", **search))["trains"]
            [trip["Last day"]] = [each["arrival"] for each in trains if each["train_no"] == number]
    await settle(desk, trips)


async def expenses(desk):
    """Each trip's lines, as text, amount and receipt. A line that is repeated comes once."""
    lines, trip = {}, None
    for number, what, amount, receipt in (await desk.read_cells("Trips.xlsx", "Expenses"))[3:]:
        trip = number or trip
        if receipt:
            roubles = int(str(amount).split(",")[0].replace(" ", ""))
            lines.setdefault(trip, set()).add((what.lower(), roubles, receipt))
    return lines


async def settle(desk, trips):
    spent, rows = await expenses(desk), []
    taxi, airport, petty = await ride_limits(desk)
    for trip in trips:
        first, last = (date.fromisoformat(trip[end][:10]) for end in ("First day", "Last day"))
        [person] = await desk.select(GRADE.format(trip["Employee ID"]))
        night, day = await trip_limits(desk, first, trip["Destination"], person["GRADE"])
        repaid = {"Allowance": day * ((last - first).days + 1), "Hotel": 0, "Other": 0}
        for what, amount, receipt in spent[trip["Trip"]]:
            if nights := re.search(r"\d+", what):
                repaid["Hotel"] += min(amount, night * int(nights[0]))
            elif re.match("taxi|такси", what) and (receipt.startswith("R-") or amount <= petty):
                limit = airport if re.search("airport|аэропорт", what) else taxi
                repaid["Other"] += min(amount, limit)
        balance = sum(repaid.values()) - trip["Advance"]
        rows.append({"Trip": trip["Trip"], **repaid, "Balance": balance})

    await desk.write_document("Settlement.docx", [rows])
    subject, label = desk.text(*WORDS)
    body = {label: sum(row["Balance"] for row in rows if row["Balance"] > 0)}
    await desk.send(desk.values["accountant"], subject, body, attachments="Settlement.docx")
