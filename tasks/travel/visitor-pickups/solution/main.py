import re
from collections import Counter
from datetime import datetime, timedelta

from pytest_cowork import Desk

LETTER = (
    r"train (\d+) from (.+), boarding on ([\d-]+)\D+(\d+).*have us met",
    r"поезд (\d+), садимся на станции (.+) ([\d-]{10})\D+(\d+).*Встретьте",
)


async def garage(desk):
    """The minutes to each station, and the seats of each vehicle."""
    found = await desk.call("google_sheet", "search_spreadsheets", query="Garage")
    book = {"spreadsheet_id": found["spreadsheets"][0]["id"]}
    return [
        dict((await desk.call("google_sheet", "get_sheet_data", **book, sheet=name))["values"][1:])
        for name in ("Stations", "Vehicles")
    ]


async def solve(episode):
    desk, aboard = Desk(episode), Counter()
    for mail in await desk.mails(desk.text("Partner days", "Партнёрские дни")):
        for number, city, day, people in re.findall(desk.text(*LETTER), mail["body"]):
            found = await desk.call(
                "rzd", "get-trains", date=day, fromStation=city, toStation="MOW"
            )
            [train] = [each for each in found["trains"] if each["train_no"] == number]
            if train["arrival"].startswith(str(desk.values["day"])):
                aboard[train["arrival"], number, train["to_station"]] += int(people)

    drives, seats = await garage(desk)
    runs = []
    for (arrival, number, station), people in aboard.items():
        arrives = datetime.fromisoformat(arrival)
        leave = arrives - timedelta(minutes=drives[station] + desk.values["margin"])
        vehicle = min((name for name in seats if seats[name] >= people), key=seats.get)
        runs.append([f"{leave:%H:%M}", number, station, f"{arrives:%H:%M}", people, vehicle])
    header = ["Leave", "Train", "Station", "Arrives", "People", "Vehicle"]
    await desk.write_workbook("Pickups.xlsx", {"Runs": [header, *sorted(runs)]})
    subject = desk.text("Station pickups", "Встречи на вокзалах")
    await desk.send(desk.values["dispatcher"], subject, attachments="Pickups.xlsx")
