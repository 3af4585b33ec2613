from datetime import date, timedelta

from . import texts

# Two public holidays, a Saturday, and four ordinary weekdays.
DAYS = [date(2026, 5, 1), date(2026, 5, 11), date(2026, 5, 23)]
WEEKDAYS = [date(2026, 4, 21), date(2026, 5, 5), date(2026, 5, 26), date(2026, 6, 2)]
KINDS = ["online_url", "online_text_entry", "online_upload"]


def prepare(scene):
    random, text = scene.random, scene.text
    start = scene.now.replace(month=4, day=random.randint(6, 10), hour=0)
    shell = {"name": text(*texts.NAME), "course_code": "TENDERS-2026-04", "account_id": 1}
    shell |= {"start_at": start, "end_at": start + timedelta(75), "workflow_state": "unpublished"}
    [course] = scene.insert("canvas.courses", [shell])

    days = [*DAYS, *(day + timedelta(random.randrange(3)) for day in WEEKDAYS)]
    # The last weekday drawn is self-study, which earns no points.
    kinds = [*random.sample(KINDS * 2, 6), None]
    days[3:] = random.sample(days[3:], 4)
    plan = sorted(zip(days, kinds, strict=True))
    items, table = [], [text(*texts.HEADER)]
    for title, (day, kind) in zip(texts.TITLES, plan, strict=True):
        points, how, types = 5 * random.randint(2, 6) if kind else 0, text(*texts.KINDS[kind]), []
        if kind == "online_upload":
            types = sorted(random.sample(["docx", "pdf", "xlsx"], random.randint(1, 2)))
            how += f" ({', '.join(types)})"
        table.append([text(*title), (day - start.date()).days + 1, points, how])
        items.append(
            {"name": text(*title), "day": day, "points": points, "kind": kind, "types": types}
        )

    teacher = random.choice(scene.staff(role=("Training Specialist", "Специалист по обучению")))
    syllabus = {"Syllabus.pdf": scene.pdf([f"# {shell['name']}", text(*texts.ABOUT), table])}
    scene.add_mail(teacher, text(*texts.SUBJECT), text(*texts.BODY), attachments=syllabus)
    scene.values.update(code=course["course_code"], subject=text(*texts.SUBJECT))
    scene.values.update(course_id=course["id"], teacher=teacher["id"], items=items)
