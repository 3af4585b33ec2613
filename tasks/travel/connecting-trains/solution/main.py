import re
from datetime import datetime, timedelta

from pytest_cowork import Desk

ENDS = """
    SELECT e.OFFICE AS fromStation, c.CITY AS toStation
    FROM HR_ANALYTICS.PUBLIC.EMPLOYEES e CROSS JOIN SALES_DW.PUBLIC.CUSTOMERS c
    WHERE e.EMPLOYEE_ID = {} AND c.CUSTOMER_ID = '{}'
"""


def fare(train):
    """That of the allowed class, or None if it has no place."""
    allowed = [s for s in train["seats"] if s["seat_type_code"] in ("economy", "compartment")]
    return next((seat["price"] for seat in allowed if not seat["sold_out"]), None)


def workable(first, second, minutes):
    wait = datetime.fromisoformat(second["departure"]) - datetime.fromisoformat(first["arrival"])
    return wait >= timedelta(minutes=minutes) and fare(first) and fare(second)


async def solve(episode):
    desk = Desk(episode)
    [mail] = await desk.mails(desk.text("Call-outs", "Выезды инженеров"))
    day = re.search(r"\d{4}-\d\d-\d\d", mail["body"])[0]
    rows = [["Employee ID", "First train", "Second train", "Arrives", "Fare"]]
    for employee, customer, hour in re.findall(r"(\d+)\).*(CUS-\d+)\D+(\d+)", mail["body"]):
        [ends] = await desk.select(ENDS.format(employee, customer))
        search = dict(zip(("fromStation", "toStation"), ends.values(), strict=True))
        search |= {"date": day, "earliestStartTime": int(hour), "limitedNum": 50}
        found = await desk.call("rail_12306", "get-interline-tickets", **search)
        pairs = [journey["trains"] for journey in reversed(found["journeys"])]
        first, second = min(
            (pair for pair in pairs if workable(*pair, desk.values["minutes"])),
            key=lambda pair: pair[1]["arrival"],
        )
        arrives, price = second["arrival"][:16].replace("T", " "), fare(first) + fare(second)
        rows.append([employee, first["train_no"], second["train_no"], arrives, price])
    await desk.write_workbook("Routes.xlsx", {"Routes": rows})
    subject = desk.text("Routes for the engineers", "Маршруты для инженеров")
    await desk.send(re.search("<(.+)>", mail["from"])[1], subject, attachments="Routes.xlsx")
