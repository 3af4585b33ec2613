from collections import Counter

from pytest_cowork import Desk

WORDS = (
    ("Cost by city", "Our choice", "City", "Saving", "Where to meet"),
    ("Стоимость по городам", "Наш выбор", "Город", "Экономия", "Где встречаемся"),
)


async def group_fare(desk, origin, target, day, people):
    search = {"date": day, "fromStation": origin, "toStation": target}
    found = await desk.call("rail_12306", "get-tickets", **search)
    return people * min(
        seat["price"]
        for train in found["trains"]
        for seat in train["seats"]
        if seat["seat_type_code"] == "compartment" and seat["seats_left"] >= people
    )


async def solve(episode):
    desk = Desk(episode)
    team = await desk.read_table("Gathering.xlsx", "Team")
    groups = Counter(person["Office"] for person in team if person["Coming"] == "yes")
    rows = []
    for city, hall in (await desk.read_cells("Gathering.xlsx", "Halls"))[1:]:
        tickets = 0
        for office, people in groups.items():
            if office != city:
                tickets += await group_fare(desk, office, city, desk.values["out"], people)
                tickets += await group_fare(desk, city, office, desk.values["back"], people)
        rows.append({"City": city, "Tickets": tickets, "Hall": hall, "Total": tickets + hall})
    best, second, *_ = rows = sorted(rows, key=lambda row: row["Total"])

    costs, choice, where, saving, subject = desk.text(*WORDS)
    lines = desk.lines({where: best["City"], saving: second["Total"] - best["Total"]})
    slides = [{"title": costs, "table": rows}, {"title": choice, "text": lines}]
    await desk.write_deck("Gathering.pptx", slides)
    await desk.send(desk.values["address"], subject, attachments="Gathering.pptx")
