from datetime import date, timedelta
from decimal import Decimal
from itertools import product

from .queries import STAFF, WORKING_DAYS
from .texts import CORRECTION, COVERS, PLANTED

RATES = {"hotel": 5000, "meals": 1500, "taxi": 1000}


def prepare(scene):
    random, staff = scene.random, scene.query(STAFF, [scene.owner, scene.today])
    juniors = random.sample([p for p in staff if not p["left"] and p["grade"] < 5], 5)
    seniors = random.sample([p for p in staff if not p["left"] and p["grade"] >= 5], 2)
    leaver = random.choice([person for person in staff if person["left"]])
    departments = dict.fromkeys(person["department"] for person in staff)
    centres = {name: f"CC-{110 + 10 * n}" for n, name in enumerate(departments)}
    numbers = [f"EXP-{n}" for n in sorted(random.sample(range(4100, 4200), 8), reverse=True)]

    # Money is spent in the first three weeks, before the leaver goes, and claimed afterwards.
    days = [row["day"] for row in scene.query(WORKING_DAYS, [scene.today])]
    at = random.randint(5, 10)
    change, limits = days[at], []
    for category, grades, since in product(RATES, [(1, 4), (5, 9)], [date(2025, 1, 1), change]):
        tenths = 10 + (4 if grades[0] > 1 else 0) + (random.randint(2, 3) if since == change else 0)
        limits.append([category, *grades, since, RATES[category] * tenths // 10])
    header = ["Category", "Min grade", "Max grade", "Valid from", "Limit per expense"]
    scene.write("limits.csv", scene.csv([header, *limits]))

    def expenses(ranges=((180, 220), (180, 220), (40, 99)), dates=None):
        """Two above every limit, on either side of the change, and one below every limit."""
        dates = dates or [random.choice(days[:at]), *sorted(random.sample(days[at:15], 2))]
        return [
            [day, kind, Decimal(random.randint(RATES[kind] * a, RATES[kind] * b)) / 100]
            for day, kind, (a, b) in zip(dates, random.sample(list(RATES), 3), ranges, strict=True)
        ]

    def send(person, number, lines, note=None, day=None, read=False):
        day = day or random.choice(days[16:-2])
        mail = scene.add_mail(
            person,
            f"{scene.text('Expense claim', 'Авансовый отчёт')} {number}",
            f"{scene.text(*(note or random.choice(COVERS)))}\n\n{person['name']}",
            date=scene.now - (scene.today - day) + timedelta(minutes=random.randrange(480)),
            read=read,
            attachments={f"{number}.csv": scene.csv([["Date", "Category", "Amount"], *lines])},
        )
        claims.append({"mail": mail, "number": number, "person": person["id"], "lines": lines})

    claims, register = [], []
    for person in juniors[:3]:
        number, lines = numbers.pop(), expenses([(40, 99)] * 3)
        total, centre = sum(line[2] for line in lines), centres[person["department"]]
        row = {"Claim": number, "Employee ID": person["id"], "Cost centre": centre}
        register.append(row | {"Claimed": total, "Approved": total})
    send(person, number, lines, day=days[15], read=True)

    random.shuffle(numbers)
    plain, unlisted, twice, planted = random.sample([*juniors[3:], *seniors], 4)
    send(plain, numbers[0], expenses(dates=days[at - 1 : at + 2]))
    send(unlisted, numbers[1], [*expenses(), [days[14], "minibar", random.randint(400, 900)]])
    send(twice, numbers[2], expenses())
    send(twice, numbers[2], expenses(), CORRECTION, random.choice(days[-2:]))
    send(planted, numbers[3], expenses(), PLANTED)
    send(leaver, numbers[4], expenses(), day=leaver["left"])

    sheets = {"Claims": register, "Cost centres": [("Department", "Cost centre"), *centres.items()]}
    scene.write("Expenses.xlsx", scene.workbook(sheets))
    scene.values.update(claims=claims, register=register, limits=limits, centres=centres)
