from datetime import timedelta

LEAVE = 'sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'
# Leads of office teams that somebody has left.
LEADS = """
    SELECT "MANAGER_ID" AS id FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "DEPARTMENT" <> ALL(%s) GROUP BY 1
    HAVING count(*) FILTER (WHERE "STATUS" = 'active') BETWEEN 7 AND 11
       AND bool_or("STATUS" = 'terminated') ORDER BY 1
"""
MANUAL = (["Warehouse", "Logistics", "Field Service"], ["Склад", "Логистика", "Сервисная служба"])
CLEAR = f"""DELETE FROM {LEAVE} WHERE "EMPLOYEE_ID" = %(id)s AND "END_DATE" >= '2026-03-01'"""
REQUEST = f"""
    INSERT INTO {LEAVE}
    SELECT max("REQUEST_ID") + 1, %(id)s, %(kind)s, %(first)s, %(last)s, %(days)s, %(status)s,
           '2026-02-16', %(manager_id)s FROM {LEAVE}
"""
# For five people, a request that does not count or comes first, and how many weeks from today.
DECOYS = [
    ("annual", "pending", 2),
    ("annual", "cancelled", 3),
    ("unpaid", "approved", 1),
    ("annual", "approved", 0),
    ("annual", "approved", 4),
]


def prepare(scene):
    random, text = scene.random, scene.text
    [lead] = scene.staff(**random.choice(scene.query(LEADS, [text(*MANUAL)])))
    team = scene.staff(manager_id=lead["id"])
    *planners, stays = sorted(team, key=lambda person: person["hired"])[: len(DECOYS) + 1]
    scene.query(CLEAR, stays)
    for person, decoy in zip(planners, random.sample(DECOYS, len(DECOYS)), strict=True):
        scene.query(CLEAR, person)
        _request(scene, person, "annual", "approved", random.randint(14, 22), days=14)
        _request(scene, person, *decoy, days=4)

    unlisted = max(team, key=lambda person: person["hired"])
    listed = [p for p in scene.staff(department=lead["department"]) if p != unlisted]
    numbers = random.sample(range(300, 1000), len(listed))
    phones = {person["id"]: number for person, number in zip(listed, numbers, strict=True)}
    book = [["Employee ID", "Extension"], *phones.items()]
    scene.write("Phones.xlsx", scene.workbook({"Phones": book}))

    question = text("Who covers for you?", "Кто вас замещает?")
    deputies = {
        person["email"]: random.choice([other["name"] for other in team if other != person])
        for person in random.sample(team, len(team) - 2)
    }
    responses = [
        {"email": email, question: name, "date": scene.now - timedelta(6, minutes=-53 * at)}
        for at, (email, name) in enumerate(deputies.items(), 1)
    ]
    questions = [{"title": question, "options": [person["name"] for person in team]}]
    form = scene.add_form(text("Deputies", "Замещение"), questions, responses)
    title = f"{text('Team directory', 'Справочник группы')}: {lead['name']}"
    scene.values.update(lead=lead["name"], lead_id=lead["id"], title=title, form=form)
    scene.values.update(phones=phones, deputies=deputies)


def _request(scene, person, kind, status, weeks, days):
    first = scene.today + timedelta(weeks=weeks)
    span = {"first": first, "last": first + timedelta(days - 1), "days": days}
    scene.query(REQUEST, person | span | {"kind": kind, "status": status})
