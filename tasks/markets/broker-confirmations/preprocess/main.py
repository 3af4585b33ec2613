from datetime import date
from decimal import Decimal

from .papers import BROKER, confirm, write_blotter
from .texts import DAILY, REBOOKED

DAYS = [date(2026, 3, day) for day in (2, 3, 4)]
RANGES = """
    SELECT symbol, (100 * low)::int AS low, (100 * high)::int AS high FROM moex.stock_prices
    WHERE date = %s AND volume > 0 AND low BETWEEN 30 AND 1500 ORDER BY 1
"""
# The first five have no break. "mended" and "spoilt" are rebooked later.
CASES = ("at the high", "in parts", "in lots", "withdrawn", "mended", "spoilt")
CASES += ("unconfirmed", "unknown", "quantity", "price", "range")


def prepare(scene):
    random, orders, deals, rebooked = scene.random, [], [], []
    numbers = iter(random.sample(range(1001, 10_000), 30))

    def deal(order, **changes):
        return order | {"deal": f"K{next(numbers)}"} | changes

    for at, case in enumerate(random.sample(CASES, len(CASES))):
        day = DAYS[at % len(DAYS)]
        symbol, low, high = random.choice(scene.query(RANGES, [day])).values()
        usual, other = random.sample(range(low, high), 2)
        # The dealer's wrong price is out of range too, so the order of the breaks decides.
        outside = random.choice([low - low // 200, high + high // 200])
        kopecks = {"at the high": high, "range": outside, "price": outside}.get(case, usual)
        price, other = Decimal(kopecks).scaleb(-2), Decimal(other).scaleb(-2)
        shares = 100 * random.randint(11, 40)
        order = {"id": f"D-{next(numbers)}", "case": case, "date": day, "symbol": symbol}
        order |= {"side": random.choice(["buy", "sell"]), "shares": shares, "price": price}
        if case != "unknown":
            orders.append(order)
        match case:
            case "in parts":
                deals += [deal(order, shares=400), deal(order, shares=shares - 400)]
            case "quantity" | "mended":
                deals.append(deal(order, shares=shares - 100 * random.randint(1, 5)))
            case "price":
                deals.append(deal(order, price=other))
            case _ if case not in ("withdrawn", "unconfirmed"):
                deals.append(deal(order))
        if case in ("mended", "spoilt"):
            rebooked.append(deal(order, price=other if case == "spoilt" else price))

    write_blotter(scene, orders)
    for day in DAYS:
        confirm(scene, [each for each in deals if each["date"] == day], day, DAILY)
    void = [each["deal"] for each in deals if each["case"] in ("mended", "spoilt")]
    confirm(scene, rebooked, date(2026, 3, 5), REBOOKED, void=", ".join(void))
    standing = [each for each in deals + rebooked if each["deal"] not in void]
    executed = [order for order in orders if order["case"] != "withdrawn"]
    scene.values.update(broker=BROKER, orders=executed, deals=standing)
