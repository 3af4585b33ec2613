import re
from datetime import datetime, timedelta

WORDS = {
    "en": (r"(\d+) hours", "Ticket request", "Total", "By air"),
    "ru": (r"(\d+) час", "Заявка на билеты", "Итого", "Самолётом"),
}
CLASSES = dict.fromkeys((1, 2, 3), "open_berth") | dict.fromkeys((4, 5), "compartment")


async def solve(episode):
    call, values = episode.call, episode.values
    hours, subject, total_label, air_label = WORDS[episode.lang]
    rules = await call("word", "get_document_text", filename="Travel_rules.docx")
    least, most = (timedelta(hours=int(found)) for found in re.findall(hours, rules.text))

    day = {"timeMin": str(values["day"]), "timeMax": str(values["day"]), "maxResults": 50}
    events = (await call("google_calendar", "list_events", **day)).json()["events"]
    [event] = [each for each in events if each["summary"] == values["meeting"]]
    start, city = (
        datetime.fromisoformat(event["start"]["dateTime"]),
        event["location"].split(",")[0],
    )
    guests = [each["email"] for each in event["attendees"] if each != event["organizer"]]
    query = f"""
        SELECT EMPLOYEE_ID, EMAIL, OFFICE, GRADE FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
        WHERE EMAIL IN {tuple(guests)} AND OFFICE != '{city}' ORDER BY EMPLOYEE_ID
    """
    people = (await call("clickhouse", "read_query", query=query)).json()["rows"]

    trains = {person["OFFICE"]: [] for person in people}
    for office, found in trains.items():
        for back in range(5):
            search = {"date": str(start.date() - timedelta(back)), "toStation": city}
            found += (await call("rzd", "get-trains", fromStation=office, **search)).json()[
                "trains"
            ]

    lines, total, flying = ["Employee ID,Train,Date,Class,Fare"], 0, []
    for person in people:
        kind = CLASSES.get(person["GRADE"], "sleeper")
        options = [
            (train["arrival"], train["train_no"], train["departure"][:10], seat["price"])
            for train in trains[person["OFFICE"]]
            if least <= start - datetime.fromisoformat(train["arrival"]) <= most
            for seat in train["seats"]
            if seat["seat_type_code"] == kind and not seat["sold_out"]
        ]
        if not options:
            flying.append(person["EMAIL"])
            continue
        _, number, boards, fare = max(options)
        lines.append(f"{person['EMPLOYEE_ID']},{number},{boards},{kind},{fare}")
        total += fare

    await call("filesystem", "write_file", path="tickets.csv", content="\n".join(lines) + "\n")
    mail = {"subject": subject, "body": f"{total_label}: {total}\n{air_label}: {', '.join(flying)}"}
    await call("emails", "send_email", to=values["agency"], attachments=["tickets.csv"], **mail)
