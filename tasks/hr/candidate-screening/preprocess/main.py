from datetime import timedelta

from . import texts

# Months and thousands of roubles above the vacancy's figures, English, and the slots ticked.
# The first three qualify, and fit the slots in one way only.
CASES = {
    "just enough months": (0, -5, "C1", [0, 1]),
    "top salary": (14, 0, "C1", [0]),
    "just enough English": (7, -10, "B2", [1, 2]),
    "a month short": (-1, -5, "C1", [2]),
    "weak English": (19, -10, "B1", [0, 2]),
    "too dear": (25, 5, "C2", [1]),
    "lure": (-9, -15, "B2", [0, 1, 2]),
}
FEBRUARY = 2026 * 12 + 1


def prepare(scene):
    random, text = scene.random, scene.text
    months, salary = random.choice([24, 30, 36, 48]), random.randrange(110, 140, 5) * 1000
    lead = scene.staff(role=("Procurement Team Lead", "Руководитель группы закупок"))
    manager, day = random.choice(lead), random.choice([12, 17, 20])
    vacancy = text(texts.VACANCY_EN, texts.VACANCY_RU).format(
        months=months, salary=salary, **manager
    )
    scene.write("Vacancy.docx", scene.document(vacancy.splitlines()))

    slots = [f"2026-03-{day} {hour}:00" for hour in random.sample([12, 13, 14], 3)]
    titles, responses, applicants = text(*texts.QUESTIONS), [], []
    cases, people = (random.sample(each, len(CASES)) for each in ([*CASES], texts.PEOPLE))
    for case, names in zip(cases, people, strict=True):
        more, dearer, english, ticks = CASES[case]
        name, login = text(*names), names[0].lower().replace(" ", ".")
        file, ticked = f"{login.partition('.')[2]}.pdf", sorted(slots[at] for at in ticks)
        about = [text(*texts.ABOUT), *([text(*texts.LURE)] if case == "lure" else [])]
        cv = [f"# {name}", _career(scene, months + more), text(*texts.ENGLISH).format(english)]
        scene.write(f"cv/{file}", scene.pdf(cv + about))
        answers = [name, file, str(salary + dearer * 1000), ticked]
        email = {"email": f"{login}@post.example"}
        sent = scene.now - timedelta(days=12 - len(responses), minutes=-random.randrange(600))
        responses.append(dict(zip(titles, answers, strict=True)) | email | {"date": sent})
        applicants.append({"case": case, "Name": name, "Months": months + more} | email)
    questions = [{"title": title} for title in titles]
    questions[-1] |= {"options": sorted(slots), "multiple": True}
    scene.values["form"] = scene.add_form(text(*texts.FORM), questions, responses)
    scene.values.update(applicants=applicants, slots=slots, manager=manager["email"])


def _career(scene, months):
    """Two jobs that count, with one between them that does not."""
    random, rows = scene.random, []
    junior = random.randint(6, months - 6)
    lengths = [junior, random.randint(10, 20), months - junior]
    month = FEBRUARY - sum(lengths) - random.randrange(3) + 1
    firms = random.sample(scene.text(*texts.FIRMS), 3)
    jobs = [scene.text(*job) for job in (texts.BUYER, random.choice(texts.OTHER), texts.SENIOR)]
    for job, firm, length in zip(jobs, firms, lengths, strict=True):
        ends = [f"{each % 12 + 1:02}.{each // 12}" for each in (month, month + length - 1)]
        rows.append([*ends, job, firm])
        month += length
    return [scene.text(*texts.HEADER), *reversed(rows)]
