import re
from datetime import datetime, timedelta
from itertools import product

from pytest_cowork import Desk

BUYING_JOB = r"(\d\d)\.(\d{4}) +(\d\d)\.(\d{4}) .*(?:Buyer|акупщик)"
LEVEL = r"\b[ABC][12]\b"


async def solve(episode):
    desk = Desk(episode)
    vacancy = await desk.read("Vacancy.docx")
    least, most, minutes = map(int, re.findall(r"\b\d+\b", vacancy)[:3])
    form = await desk.call("google_forms", "get_form_responses", formId=desk.values["form"])

    rows, invited = [], {}
    for response in form["responses"]:
        name, file, salary, slots = (response["answers"][key] for key in form["questions"])
        cv = await desk.read(f"cv/{file}")
        jobs = [map(int, job) for job in re.findall(BUYING_JOB, cv)]
        months = sum((y2 - y1) * 12 + m2 - m1 + 1 for m1, y1, m2, y2 in jobs)
        misses = {
            "experience": months < least,
            "english": re.search(LEVEL, cv)[0] < re.search(LEVEL, vacancy)[0],
            "salary": int(salary) > most,
        }
        result = next(filter(misses.get, misses), "invite")
        rows.append({"Name": name, "Months": months, "Result": result})
        if result == "invite":
            invited[name, response["respondentEmail"]] = slots
    await desk.write_workbook("Screening.xlsx", {"Applicants": rows})

    [plan] = [plan for plan in product(*invited.values()) if len(set(plan)) == len(plan)]
    manager = re.search(r"\S+@\S+", vacancy)[0]
    for (name, address), start in zip(invited, map(datetime.fromisoformat, plan), strict=True):
        title = f"{desk.text('Interview', 'Собеседование')}: {name}"
        await desk.book(
            title, start, start + timedelta(minutes=minutes), attendees=[address, manager]
        )
