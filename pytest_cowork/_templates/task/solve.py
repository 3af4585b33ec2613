"""The reference agent. It has the prompt's values and the tools, and no code of the key's."""

import csv

from pytest_cowork import Episode

WORDS = {"en": ("Taxi fares", "Total"), "ru": ("Расходы на такси", "Итого")}


async def solve(episode: Episode) -> None:
    # `cowork tools filesystem emails` lists the tools. Files too are read and written with them.
    file = await episode.call("filesystem", "read_text_file", path="rides.csv")
    rides = [row for row in csv.DictReader(file.text.splitlines()) if row["Purpose"] == "business"]

    lines = ["Project,Amount"]
    for project in sorted({ride["Project"] for ride in rides}):
        amount = sum(float(ride["Fare"]) for ride in rides if ride["Project"] == project)
        lines.append(f"{project},{amount:.2f}")
    await episode.call("filesystem", "write_file", path="fares.csv", content="\n".join(lines))

    subject, label = WORDS[episode.lang]
    body = f"{label}: {sum(float(ride['Fare']) for ride in rides):.2f}"
    to = episode.values["accountant"]
    await episode.call("emails", "send_email", to=to, subject=subject, body=body)
