from datetime import date, timedelta

from .queries import LAST_ID, MEMBERS, TEAMS, WORKING_DAYS
from .texts import MAILS, RULES_EN, RULES_RU

TABLE = "sf_data.HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
# Three fortnights with one place free in each. A request is its part in the story and its first
# and last day from Monday. They stand in the order in which they were made.
FORTNIGHTS = [
    [("first", 3, 9), ("pleading", 0, 4), ("behind a refusal", 0, 2)],
    [("displaced", 0, 4), ("study", 2, 8), ("after study", 9, 13)],
    [("withdrawn", 0, 4), ("to Sunday", 1, 6), ("from Saturday", 5, 11), ("a day short", 11, 13)],
]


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
        dropped = random.choice(["cancelled", "rejected"])
        request(stayed, shift, shift + 13, dropped, random.choice(early))
        for person, (part, first, last) in zip(askers, fortnight, strict=True):
            number = request(person, shift + first, shift + last, "pending", dates.pop(0), part)
            parts[part] = person, number

    rules = scene.text(RULES_EN, RULES_RU).format(limit)
    scene.write("Leave_rules.docx", scene.document(rules.splitlines()))
    for part, wordings in MAILS.items():
        person, number = parts[part]
        scene.add_mail(
            person,
            scene.text("My leave request", "Моя заявка на отпуск"),
            f"{scene.text(*wordings).format(number)}\n\n{person['name']}",
            date=scene.now - timedelta(days=4, minutes=-random.randrange(480)),
        )
    scene.values.update(team, limit=limit, withdrawn=parts["withdrawn"][1])
