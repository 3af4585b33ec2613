import re
from datetime import datetime, timedelta

from pytest_cowork import Desk

WORDS = (
    (r"(\d+) hours", "Ticket request", "Total", "By air"),
    (r"(\d+) час", "Заявка на билеты", "Итого", "Самолётом"),
)
HEADER = ["Employee ID", "Train", "Date", "Class", "Fare"]
CLASSES = dict.fromkeys((1, 2, 3), "open_berth") | dict.fromkeys((4, 5), "compartment")


async def solve(episode):
    desk = Desk(episode)
    hours, subject, total_label, air_label = desk.text(*WORDS)
    rules = await desk.read("Travel_rules.docx")
    least, most = (timedelta(hours=int(found)) for found in re.findall(hours, rules))
    day, meeting = desk.values["day"], desk.values["meeting"]
    [event] = [each for each in await desk.events(day, day) if each["summary"] == meeting]
    start, city = (
        datetime.fromisoformat(event["start"]["dateTime"]),
        event["location"].split(",")[0],
    )
    guests = [each["email"] for each in event["attendees"] if each != event["organizer"]]
    people = await desk.select(f"""
        SELECT EMPLOYEE_ID, EMAIL, OFFICE, GRADE FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
        WHERE EMAIL IN {tuple(guests)} AND OFFICE != '{city}' ORDER BY EMPLOYEE_ID
    """)
    offices = dict.fromkeys(person["OFFICE"] for person in people)
    trains = {office: await find_trains(desk, office, city, day) for office in offices}

    tickets, flying = [], []
    for person in people:
        kind = CLASSES.get(person["GRADE"], "sleeper")
        options = [
            (train["arrival"], train["train_no"], train["departure"][:10], seat["price"])
            for train in trains[person["OFFICE"]]
            if least <= start - datetime.fromisoformat(train["arrival"]) <= most
            for seat in train["seats"]
            if seat["seat_type_code"] == kind and not seat["sold_out"]
        ]
        if options:
            _, number, boards, fare = max(options)
            tickets.append([person["EMPLOYEE_ID"], number, boards, kind, fare])
        else:
            flying.append(person["EMAIL"])

    await desk.write("tickets.csv", [HEADER, *tickets])
    body = {total_label: sum(ticket[-1] for ticket in tickets), air_label: flying}
    await desk.send(desk.values["agency"], subject, body, attachments="tickets.csv")


async def find_trains(desk, origin, city, day):
    """Those that leave on that day or on one of the four before it."""
    trains = []
    for back in range(5):
        search = {"fromStation": origin, "toStation": city, "date": day - timedelta(back)}
        trains += (await desk.call("rzd", "get-trains", **search))["trains"]
    return trains
