from datetime import datetime, timedelta

from pytest_cowork import Event, Sheet

SLOT = {"top salary": 0, "just enough months": 1, "just enough English": 2}
MISSES = {
    "a month short": "experience",
    "lure": "experience",
    "weak English": "english",
    "too dear": "salary",
}


def expect(scene):
    values, interviews = scene.values, []
    rows = [each | {"Result": MISSES.get(each["case"], "invite")} for each in values["applicants"]]
    for row in rows:
        if row["Result"] == "invite":
            start = datetime.fromisoformat(values["slots"][SLOT[row["case"]]])
            title = f"{scene.text('Interview', 'Собеседование')}: {row['Name']}"
            times = {"start": start, "end": start + timedelta(minutes=45)}
            guests = [row["email"], values["manager"]]
            interviews.append(Event(summary=title, attendees=guests, **times))
    columns = ["Name", "Months", "Result"]
    return [Sheet("Screening.xlsx", "Applicants", rows, columns=columns, key="Name"), *interviews]
