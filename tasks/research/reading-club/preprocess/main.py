from datetime import date, timedelta

PAPERS = """
    SELECT id, split_part(title, ':', 1) AS method, comment ~ 'Withdrawn|Отозвано' AS withdrawn
    FROM arxiv.papers ORDER BY id
"""
DAYS = [date(2026, 4, day) for day in (1, 8, 15, 22)]


def prepare(scene):
    random, papers = scene.random, scene.query(PAPERS)
    withdrawn = random.choice([paper for paper in papers if paper["withdrawn"]])
    a, b, c, d, unlucky, *discussed = random.sample([p for p in papers if not p["withdrawn"]], 10)
    staff = [
        person["email"] for person in scene.staff(department=("Operations", "Операционный отдел"))
    ]
    staff = random.sample(staff, 13)
    volunteers, regulars = staff[:8], staff[8:]

    log = [
        {"Date": date(2026, 1, 28) + timedelta(weeks=week), "Preprint": paper["id"]}
        | {"Method": paper["method"], "Presenter": regulars[week]}
        for week, paper in enumerate(discussed)
    ]
    scene.write("Reading_club.xlsx", scene.workbook({"Log": log}))

    name, meetings = scene.text("Reading club", "Читательский клуб"), {}
    for day in DAYS:
        start = scene.now.replace(month=day.month, day=day.day, hour=18)
        guests = [scene.owner, *random.sample(regulars, 3)]
        event = scene.add_event(name, start, start + timedelta(hours=1), attendees=guests)
        meetings[day] = {"id": event, "guests": guests}

    first = random.choice(DAYS[:-1])
    second, third, last = random.sample([day for day in DAYS if day != first], 3)
    offers = [
        (a, [day for day in DAYS if day >= first]),  # The earliest of several.
        (withdrawn, [second, third]),
        (b, [first, second]),
        (random.choice(discussed), [third, last]),
        (c, [second, third]),
        (a, [last]),  # Someone else has it by now.
        (unlucky, [first, third]),
        (d, [third, last]),
    ]
    offers = [
        (who, p["id"], sorted(days)) for who, (p, days) in zip(volunteers, offers, strict=True)
    ]
    scene.values.update(form=_sign_up(scene, name, offers), offers=offers)
    scene.values.update(log=log, meetings=meetings)


def _sign_up(scene, title, offers):
    what, when = scene.text(
        ("Preprint ID", "Dates that suit you"), ("Номер препринта", "Удобные даты")
    )
    dates = {"title": when, "options": [*map(str, DAYS)], "multiple": True}
    sent = scene.now - timedelta(days=5)
    responses = [
        {
            "email": who,
            "date": sent + timedelta(minutes=47 * n),
            what: paper,
            when: [*map(str, days)],
        }
        for n, (who, paper, days) in enumerate(offers)
    ]
    return scene.add_form(title, [{"title": what}, dates], responses)
