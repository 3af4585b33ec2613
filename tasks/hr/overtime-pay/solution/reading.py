"""The two records of overtime, in a form that can be compared."""

import re
from collections import defaultdict
from datetime import datetime

FIGURE = r"\d+(?:[.,]\d+)?"


def figures(text):
    return [float(figure.replace(",", ".")) for figure in re.findall(FIGURE, str(text))]


async def claims(desk):
    """The hours claimed, by employee and day of the month."""
    claimed = defaultdict(dict)
    for who, day, hours in await desk.read_cells("Timesheet.xlsx", "February"):
        if named := re.search(r"\((\d+)\)", who or ""):
            person = int(named[1])
        if dated := re.match(r"(?:\d{4}-\d\d-)?(\d\d)", day or ""):
            in_minutes = str(hours).endswith(("min", "мин"))
            claimed[person][int(dated[1])] = figures(hours)[0] / (60 if in_minutes else 1)
    return claimed


async def stays(desk):
    """The hours on site, by employee and day of the month. None where there is no exit."""
    entries, hours = {}, {}
    for record in await desk.read_table("door_log.csv"):
        moment = datetime.fromisoformat(record["Time"])
        key = int(record["Badge"]), moment.day
        since = moment - entries.setdefault(key, moment)
        hours[key] = since.seconds / 3600 if record["Direction"] == "out" else hours.get(key)
    return hours
