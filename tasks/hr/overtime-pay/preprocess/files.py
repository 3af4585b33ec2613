"""The timesheet as its keeper writes it, and the door log."""

from datetime import date, datetime, time, timedelta
from itertools import cycle

from . import texts

FEBRUARY = [date(2026, 2, day) for day in range(1, 29)]
WORKING = [day for day in FEBRUARY if day.weekday() < 5 and day.day != 23]


def timesheet(scene, people, claims):
    """A block for each person, then a claim that was forgotten and one that is there already."""
    text, forgotten, doubled = scene.text, claims["longer"], claims["exact"]
    days = cycle([lambda day: day, "{:%d.%m}".format, "{:%d.%m.%Y}".format, "{:%d.%m}".format])
    hours = cycle(
        [
            float,
            lambda figure: text(*texts.HOURS).format(figure).replace(".", ","),
            lambda figure: text(*texts.MINUTES).format(figure * 60),
        ]
    )

    def row(claim, named):
        who = "{name} ({id})".format(**claim["person"]) if named else None
        return [who, next(days)(claim["day"]), next(hours)(claim["hours"])]

    rows = [[text(*texts.CAPTION)], [], text(*texts.HEADER)]
    for person in people:
        own = [c for c in claims.values() if c["person"] is person and c is not forgotten]
        own.sort(key=lambda claim: claim["day"])
        rows += [row(claim, claim is own[0]) for claim in own]
        rows += [[None, text(*texts.SUBTOTAL), sum(claim["hours"] for claim in own)], []]
    return [*rows, [text(*texts.LATE)], row(forgotten, True), row(doubled, True)]


def door_log(scene, people, claims):
    random, records = scene.random, []
    for person in people:
        stays = {day: 540 + random.randint(0, 20) for day in WORKING}
        own = {c["day"]: c for c in claims.values() if c["person"] is person}
        stays[random.choice([day for day in WORKING if day not in own])] += 60  # Not claimed.
        stays |= {day: claim["stay"] for day, claim in own.items()}
        for day, stay in stays.items():
            came = datetime.combine(day, time(7, 40)) + timedelta(minutes=random.randrange(20))
            passes = {"absent": [], "no exit": [0]}.get(stay, [0, stay])
            if stay not in ("absent", "no exit") and stay > 600:
                passes[1:1] = [270, 270 + random.randint(35, 50)]  # Out for lunch.
            for minutes, way in zip(passes, cycle(["in", "out"])):
                moment = came + timedelta(minutes=minutes)
                records.append([f"{moment:%Y-%m-%d %H:%M}", person["id"], way])
    return [["Time", "Badge", "Direction"], *sorted(records)]
