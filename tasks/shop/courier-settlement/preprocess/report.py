from .texts import COLUMNS, DELIVERED, MISSED, SUBJECT, SUBTOTAL


def report(scene, days):
    """The rows as a dispatcher keeps them. A day's subtotal counts a repeated line again."""
    random = scene.random
    yield [scene.text(*SUBJECT)]
    yield []
    yield scene.text(*COLUMNS)
    for day, parcels in days.items():
        yield [day]
        for parcel in random.sample(parcels, len(parcels)):
            number = random.choice([parcel["id"], f"№ {parcel['id']}", f"LO/{parcel['id']}"])
            outcome = random.choice(scene.text(*(DELIVERED if parcel["delivered"] else MISSED)))
            yield [number, outcome, _typed(random, parcel["label"]), _typed(random, parcel["cash"])]
        yield [scene.text(*SUBTOTAL), None, None, sum(parcel["cash"] for parcel in parcels)]


def _typed(random, amount):
    if not amount:
        return random.choice([None, "-", 0])
    return random.choice([amount, f"{amount:,.2f} ₽".replace(",", " ").replace(".", ",")])
