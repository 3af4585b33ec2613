from datetime import date, timedelta

from .ledger import ledger
from .texts import CHANGE, SUBJECT

CITY = "SELECT city FROM rzd.stations WHERE station_code = %s"
# A far city, its train home, and the nights that the train takes.
RETURNS = [("NSK", "131", 2), ("EKB", "41", 1), ("KRD", "81", 1), ("KRD", "141", 1)]
BOARDS = date(2026, 3, 7)
HEADER = ["Trip", "Employee ID", "Name", "Destination", "First day", "Last day", "Advance"]


def prepare(scene):
    random = scene.random

    def roubles(least, most):
        return random.randrange(least, most, 10)

    def trip(grade, code, first, last, rate, advance, expenses):
        staff = scene.staff(office=("Moscow", "Москва"), grade=grade)
        person = random.choice([each for each in staff if each["hired"] < first])
        nights = (last - first).days
        stay = {"code": code, "first": first, "last": last, "nights": nights}
        money = {
            "advance": advance * nights,
            "expenses": [("hotel", rate * nights, True), *expenses],
        }
        return person | stay | money | {"city": scene.query(CITY, [code])[0]["city"]}

    # Began under the old policy. Of two rides without a receipt, one is just cheap enough.
    first = date(2026, 1, random.randint(27, 30))
    rides = [("taxi", 500, False), ("taxi", roubles(600, 1500), False)]
    old = trip(4, "KZN", first, date(2026, 2, 3), roubles(4700, 5400), 7000, rides)
    # A director, whose hotel limit is higher. A ride is over its limit, and dinner is not repaid.
    first, extras = date(2026, 2, 16), [("taxi", roubles(2100, 2900), True)]
    extras.append(("meal", roubles(1200, 2400), True))
    last = first + timedelta(random.randint(2, 4))
    senior = trip(8, "SPB", first, last, roubles(9100, 9900), 9000, extras)
    # Was to fly home on 6 March, and came back by train.
    code, train, on_board = random.choice(RETURNS)
    first, rides = date(2026, 3, random.randint(2, 4)), [("airport", roubles(2200, 3400), True)]
    rides.insert(0, ("taxi", roubles(600, 1500), True))
    late = trip(3, code, first, BOARDS, roubles(4600, 5400), 5000, rides)
    late["last"] = BOARDS - timedelta(1)

    trips = [old, senior, late]
    for each, number in zip(trips, sorted(random.sample(range(100, 400), 3)), strict=True):
        each["trip"] = f"TR-{number}"
    fields = ("trip", "id", "name", "city", "first", "last", "advance")
    listed = [HEADER, *([each[field] for field in fields] for each in trips)]
    scene.write("Trips.xlsx", scene.workbook({"Trips": listed, "Expenses": ledger(scene, trips)}))
    body = scene.text(*CHANGE).format(train=train, day=BOARDS, name=late["name"])
    friday = scene.now - timedelta(days=3, hours=16)
    scene.add_mail(late, scene.text(*SUBJECT).format(**late), body, date=friday)
    late["last"] = BOARDS + timedelta(on_board)
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(accountant=accountant["email"], trips=trips)
