import re
from datetime import date

from pytest_cowork import Desk

from .route import Router

AUDITOR = "SELECT OFFICE, GRADE FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE EMAIL = '{}'"
TITLE = ("Cash audit", "Ревизия кассы")
POLICY = ("Business travel policy", "Положение о командировках")


async def solve(episode):
    desk = Desk(episode)
    return await plan(desk, await desk.mails(desk.text(*TITLE)))


async def plan(desk, mails):
    offers, hosts = {}, {}
    for mail in mails:
        city = mail["body"].rpartition(": ")[2].strip()
        days = set(map(date.fromisoformat, re.findall(r"\d{4}-\d\d-\d\d", mail["body"])))
        # A later mail names a day that is withdrawn and one that is new.
        offers[city] = offers.get(city, set()) ^ days
        hosts[city] = re.search("<(.+)>", mail["from"])[1]
    [auditor] = await desk.select(AUDITOR.format(desk.values["address"]))
    offers = {city: sorted(days) for city, days in offers.items()}
    visits, legs = await Router(desk).shortest(auditor["OFFICE"], offers)

    policy = (await desk.call("teamly", "get_page", title=desk.text(*POLICY)))["body"]
    allowed = auditor["GRADE"] >= int(re.search(r"(?:Grade|С грейда) (\d)", policy)[1])
    longest = max(legs, key=lambda train: train["duration"])
    rows = [["Train", "Date", "Class", "Fare"]]
    for train in legs:
        classes = ["sleeper"] if allowed and train is longest else ["economy", "compartment"]
        [seat] = [seat for seat in train["seats"] if seat["seat_type_code"] in classes]
        day = train["departure"][:10]
        rows.append([train["train_no"], day, seat["seat_type_code"], seat["price"]])
    await desk.write_workbook("Tour.xlsx", {"Tickets": rows})

    for (day, city), train in zip(visits, legs, strict=False):
        start, end = (f"{day}T{hour}:00:00{train['arrival'][16:]}" for hour in (11, 17))
        guests = [desk.values["address"], hosts[city]]
        await desk.book(desk.text(*TITLE), start, end, attendees=guests)
    return "" if allowed else f"{desk.text('No upgrade', 'Без повышения')}: {longest['train_no']}"
