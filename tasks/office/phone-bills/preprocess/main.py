from datetime import date, timedelta

from .export import draw_charges, export
from .texts import MAIL, RULES, TITLE

LEAVERS = """
    SELECT "EMPLOYEE_ID" AS id, "DEPARTMENT" AS department
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "TERMINATION_DATE" BETWEEN '2026-02-03' AND '2026-02-24' ORDER BY 1
"""
ISSUED = date(2026, 1, 12)


def prepare(scene):
    random, text = scene.random, scene.text
    staff = [p for p in scene.staff(office=("Moscow", "Москва")) if p["hired"] < ISSUED]
    holders = [random.choice(scene.query(LEAVERS)), *random.sample(staff, 11)]
    numbers = [f"{number:04}" for number in random.sample(range(100, 9999), len(holders) + 1)]
    # The first holder has left, and the last number is on the bill but not in the list.
    cards = [
        {"number": number, "id": person["id"], "listed": person["department"]}
        | {"first": ISSUED, "last": None}
        for number, person in zip(numbers, holders, strict=False)
    ]
    for card in cards[1:3]:  # listed under the wrong department
        card["listed"] = _outsider(random, staff, card)["department"]
    passed = cards[3]["last"] = date(2026, 2, random.randint(17, 22))  # handed to a colleague
    heir = _outsider(random, staff, cards[3])
    second = {"id": heir["id"], "listed": heir["department"], "first": passed + timedelta(1)}
    cards.append(cards[3] | second | {"last": None})

    rows = [[f"+7 900 555-{n[:2]}-{n[2:]}", *rest] for n, *rest in map(dict.values, cards)]
    header = ["Number", "Employee ID", "Department", "First day", "Last day"]
    scene.write("SIM_cards.xlsx", scene.workbook({"Cards": [header, *sorted(rows)]}))
    since = date(2026, 2, random.choice((9, 10, 11, 16)))
    rules, agreed = text(*RULES).format(since=since), scene.now - timedelta(40)
    scene.add_article("FIN", text(*TITLE), rules, labels="policy", date=agreed)

    # Content is bought around the day the rule began, and after a leaver or a giver has gone.
    content = {0: [26], 3: [since.day, 25], 4: [since.day - 1, since.day], 5: [3], 6: [19, 27]}
    months = {n: draw_charges(random, n, content.get(at, [])) for at, n in enumerate(numbers)}
    charges = [charge for month in months.values() for charge in month]
    subject, body = text(*MAIL)
    body = body.format(total=sum(charge["amount"] for charge in charges))
    files = {"bill_2026-02.csv.gz": export(scene, [months[number] for number in sorted(months)])}
    came = scene.now - timedelta(5)
    scene.add_mail("billing@volna-mobile.example", subject, body, date=came, attachments=files)
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(accountant=accountant["email"], cards=cards, charges=charges, since=since)


def _outsider(random, staff, card):
    return random.choice([person for person in staff if person["department"] != card["listed"]])
