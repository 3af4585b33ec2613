from datetime import date, timedelta

TABLE = "sf_data.HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
# Teams with nothing pending and no leave in the six weeks that are about to be filled.
TEAMS = """
    SELECT m."EMPLOYEE_ID" AS manager_id, m."EMPLOYEE_NAME" AS manager
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" m
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e ON e."MANAGER_ID" = m."EMPLOYEE_ID"
    LEFT JOIN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS" r ON r."EMPLOYEE_ID" = e."EMPLOYEE_ID"
      AND (r."STATUS" = 'pending' OR "END_DATE" >= %(day)s AND "START_DATE" < %(day)s + 42)
    WHERE m."STATUS" = 'active' GROUP BY 1, 2 HAVING count("REQUEST_ID") = 0
       AND count(*) FILTER (WHERE e."STATUS" = 'active' AND e."HIRE_DATE" < '2026-02-01') >= 10
    ORDER BY 1
"""
MEMBERS = """
    SELECT "EMPLOYEE_ID" AS id, "EMPLOYEE_NAME" AS name, "EMAIL" AS email
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "MANAGER_ID" = %s AND "STATUS" = 'active' AND "HIRE_DATE" < '2026-02-01' ORDER BY 1
"""
WORKING_DAYS = """
    SELECT "CALENDAR_DATE" AS day FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE "IS_WORKING_DAY" AND %s - "CALENDAR_DATE" BETWEEN 6 AND 36 ORDER BY 1
"""
LAST_ID = 'SELECT max("REQUEST_ID") FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'
# Three fortnights with one place free in each. A request is its part in the story and its first
# and last day from Monday. They stand in the order in which they were made.
FORTNIGHTS = [
    [("first", 3, 9), ("pleading", 0, 4), ("behind a refusal", 0, 2)],
    [("displaced", 0, 4), ("study", 2, 8), ("after study", 9, 13)],
    [("withdrawn", 0, 4), ("to Sunday", 1, 6), ("from Saturday", 5, 11), ("a day short", 11, 13)],
]
RULES_EN = """\
# Deciding leave requests
- Cover rule: on any working day, at most {} members of a team may be on leave. Weekends and \
holidays are not limited. The team's manager is not counted.
- Approved leave of every type counts towards cover, from its first day to its last, and that \
includes leave approved earlier in this round.
- A pending request that its author has withdrawn by mail is marked as cancelled.
- Study leave is decided before all other requests and is always approved.
- The rest are decided one by one, the earliest date of request first. Nobody may jump the queue.
- A request that would break the cover rule on even one day is rejected in full. Any other is \
approved. Leave balances are not checked here."""
RULES_RU = """\
# Порядок рассмотрения заявок на отпуск
- Лимит отсутствующих: в любой рабочий день в отпуске могут быть не более {} членов команды. \
На выходные и праздники лимит не распространяется. Руководитель команды не учитывается.
- В лимит входят одобренные отпуска всех видов, с первого дня по последний, в том числе \
одобренные ранее в ходе этого же рассмотрения.
- Нерассмотренная заявка, которую автор отозвал письмом, помечается как отменённая.
- Заявки на учебный отпуск рассматриваются раньше всех прочих и одобряются всегда.
- Остальные рассматриваются по одной, начиная с самой ранней даты подачи. Вне очереди не идёт никто.
- Заявка, которая нарушила бы лимит хотя бы в один день, отклоняется целиком. Любая другая \
одобряется. Остаток дней отпуска при этом не проверяется."""
MAILS = {
    "withdrawn": (
        "Hello,\n\nMy plans have changed, and I withdraw request {}.",
        "Добрый день!\n\nУ меня изменились планы, заявку {} отзываю.",
    ),
    "pleading": (
        "Hello,\n\nI have bought the tickets already. Could request {} go first?",
        "Добрый день!\n\nБилеты уже куплены. Можно рассмотреть заявку {} первой?",
    ),
}


def prepare(scene):
    random, limit = scene.random, 2
    monday = date(2026, 7, 20) + timedelta(weeks=random.randrange(8))
    team = random.choice(scene.query(TEAMS, {"day": monday}))
    people = random.sample(scene.query(MEMBERS, [team["manager_id"]]), 10)
    days = [row["day"] for row in scene.query(WORKING_DAYS, [scene.today])]
    early, dates = days[:4], sorted(random.sample(days[4:], 10))
    last_id = scene.query(LAST_ID)[0]["max"]
    # The pleader gets the lowest number, so that deciding by number gives another answer.
    numbers = random.sample(range(last_id + 2, last_id + 17), 15)

    def request(person, first, last, status, made, part=None):
        number = last_id + 1 if part == "pleading" else numbers.pop()
        kind = "study" if part == "study" else "annual"
        row = {"REQUEST_ID": number, "EMPLOYEE_ID": person["id"], "LEAVE_TYPE": kind}
        row |= {"START_DATE": monday + timedelta(first), "END_DATE": monday + timedelta(last)}
        row |= {"DAYS": last - first + 1, "STATUS": status, "APPROVER_ID": team["manager_id"]}
        scene.insert(TABLE, [row | {"REQUESTED_DATE": made}])
        return number

    waiting, parts = people[:], {}
    for shift, fortnight in zip((0, 14, 28), random.sample(FORTNIGHTS, 3), strict=True):
        askers = [waiting.pop() for _ in fortnight]
        away, stayed = random.sample([each for each in people if each not in askers], 2)
        request(away, shift, shift + 13, "approved", random.choice(early))
        request(
            stayed,
            shift,
            shift + 13,
            random.choice(["cancelled", "rejected"]),
            random.choice(early),
        )
        for person, (part, first, last) in zip(askers, fortnight, strict=True):
            number = request(person, shift + first, shift + last, "pending", dates.pop(0), part)
            parts[part] = person, number

    rules = scene.text(RULES_EN, RULES_RU).format(limit)
    scene.write("Leave_rules.docx", scene.document(rules.splitlines()))
    for part, wordings in MAILS.items():
        person, number = parts[part]
        scene.add_mail(
            f"{person['name']} <{person['email']}>",
            scene.text("My leave request", "Моя заявка на отпуск"),
            f"{scene.text(*wordings).format(number)}\n\n{person['name']}",
            date=scene.now - timedelta(days=4, minutes=-random.randrange(480)),
        )
    scene.values.update(team, limit=limit, withdrawn=parts["withdrawn"][1])
