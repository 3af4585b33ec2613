from datetime import timedelta

from .texts import PAID, REFUNDED, VOUCHER

# Where each leg begins and ends, its daily trains, its day of the trip and its usual price.
LEGS = [
    ("MKZ", "KZN", ["22", "40", "130"], 0, 5200),
    ("KZN", "EKB", ["40", "130"], 2, 5400),
    ("EKB", "NSK", ["130"], 5, 7600),
    ("NSK", "MKZ", ["131"], 8, 16300),
]


def prepare(scene):
    random = scene.random
    stations = scene.query("SELECT station_code, station_name FROM rzd.stations")
    names = {row["station_code"]: row["station_name"] for row in stations}
    first = scene.today + timedelta(days=random.randint(5, 28))

    def voucher(origin, target, trains, days, price):
        route = {"origin": names[origin], "target": names[target], "train": random.choice(trains)}
        place = {"coach": random.randint(3, 14), "berth": random.randint(1, 36)}
        sale = {"day": first + timedelta(days), "price": price + 10 * random.randint(-40, 40)}
        return route | place | sale | {"passenger": scene.owner_name, "status": scene.text(*PAID)}

    journeys = [voucher(*leg) for leg in LEGS]
    # A ticket that was exchanged for a later day, and that of a colleague who rides one leg.
    refunded = voucher("EKB", "NSK", ["130"], 4, 7600) | {"status": scene.text(*REFUNDED)}
    colleague = random.choice([each for each in scene.staff() if each["name"] != scene.owner_name])
    other = voucher(*LEGS[1]) | {"passenger": colleague["name"]}

    vouchers = random.sample([*journeys, refunded, other], 6)
    lines = "\n".join(scene.text(*VOUCHER).format(**each) for each in vouchers).splitlines()
    scene.write("Tickets.pdf", scene.pdf(lines[:-1]))
    scene.values["journeys"] = journeys
