from datetime import date, datetime, time, timedelta

MEETINGS = (
    ["Budget review", "Supplier call", "Safety briefing", "Stock check", "Driver training"],
    ["Разбор бюджета", "Звонок поставщику", "Инструктаж", "Сверка остатков", "Учёба водителей"],
)


def prepare(scene):
    random = scene.random
    day = date(2026, 5, 18) + timedelta(scene.variant % 5)
    recruiter, outsider, *panel = random.sample(scene.staff(office=("Moscow", "Москва")), 6)
    morning = datetime.combine(day, time(9), scene.now.tzinfo)
    free = morning + timedelta(minutes=30 * random.randint(4, 6))
    hour, half = timedelta(hours=1), timedelta(minutes=30)

    # A gap that is too short, the first free hour, which an outsider's meeting does not spoil,
    # and a meeting right after it.
    plan = [
        (panel[0], morning, morning + hour),
        (panel[1], morning + hour + half, free),
        (outsider, free, free + hour),
        (panel[2], free + hour, free + 2 * hour),
        (panel[3], free + 2 * hour, free + 2 * hour + half),
    ]
    titles = random.sample(scene.text(*MEETINGS), len(plan))
    for title, (person, start, end) in zip(titles, plan, strict=True):
        scene.add_event(title, start, end, attendees=person["email"])
    scene.values.update(day=day, morning=morning, free=free, titles=titles, recruiter=recruiter)
    scene.values.update(panel=sorted(person["email"] for person in panel), wanted=panel[0]["email"])
