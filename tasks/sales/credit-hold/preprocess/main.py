from .queries import PAY_PART, SET_LIMIT, WAITING
from .texts import RULES, TITLE

STEP = 50_000
# Whom each case needs, and the limit as a percentage of their exposure, before rounding down.
CASES = {
    "over through other orders": (lambda c: c["late"] < 1 and c["orders"] > 1, 100),
    "a little late": (lambda c: 0 < c["late"] < 30, 130),
    "on the limit": (lambda c: c["late"] < 1 and c["owed"] > 2e6, 100),
    "just over": (lambda c: c["late"] < 1, 99),
    "old debt": (lambda c: c["late"] > 60, 140),
    "urgent, just over": (lambda c: c["late"] < 1, 99),
    "urgent, far over": (lambda c: c["late"] < 1, 80),
    "urgent, old debt": (lambda c: c["late"] > 60, 120),
}


def prepare(scene):
    random, waiting, queue, urgent = scene.random, scene.query(WAITING), [], []
    for case, (fits, percent) in CASES.items():
        free = [c for c in waiting if c["limited"] and c not in queue]
        customer = random.choice([*filter(fits, free)])
        limit = customer["exposure"] * percent / 100 // STEP * STEP
        scene.query(SET_LIMIT, [limit, customer["id"]])
        if case == "on the limit":
            scene.query(PAY_PART, {"id": customer["id"], "sum": customer["exposure"] - limit})
        if case.startswith("urgent"):
            urgent.append(customer["first"])
        queue.append(customer)
    queue.append(random.choice([c for c in waiting if not c["limited"] and c["late"] < 30]))

    rows = sorted([customer["first"], customer["name"]] for customer in queue)
    header = ["Order ID", "Customer", "Exposure", "Decision"]
    scene.add_spreadsheet("Credit check", {"Queue": [header, *rows]})
    rules = {"days": random.choice((30, 45, 60)), "percent": random.choice((10, 12, 15))}
    page = scene.text(*TITLE), scene.text(*RULES).format(**rules)
    scene.add_article("FIN", *page, labels=["policy", "credit"])
    dispatcher = random.choice(scene.staff(role=("Dispatcher", "Диспетчер")))["email"]
    scene.values.update(rules, dispatcher=dispatcher, urgent=sorted(urgent))
    scene.values["queue"] = [order for order, _ in rows]
