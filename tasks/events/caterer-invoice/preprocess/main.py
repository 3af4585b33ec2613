from datetime import timedelta

from .contract import CONTRACT, EVENT, FOOT, HEADER, SERVICES, TITLE
from .texts import CATERER, COUNTS, COVER, INVOICE, SENDER, SUBJECT

# The dishes to draw from, and the price that they are billed at. The last is not really meat.
DISHES = [
    (["herring-coat", "squid-salad", "salmon-canapes"], "seafood"),
    (["stroganoff", "plov", "cabbage-rolls"], "meat"),
    (["mash", "vegetable-rice"], "vegetarian"),
    (["lenten-borscht", "mushroom-barley", "julienne"], "meat"),
]
RANGES = {"vegetarian": (180, 260), "meat": (380, 470), "seafood": (490, 590)}
RANGES |= {"waiter": (4000, 5500), "linen": (2500, 3900)}


def prepare(scene):
    random, event = scene.random, scene.now - timedelta(days=scene.random.choice([4, 5]))
    rates = {name: random.randrange(*span, 10) for name, span in RANGES.items()}
    address = "claims@skatert.example"
    contract = scene.text(*CONTRACT).format(**rates, address=address)
    scene.write("Catering_contract.docx", scene.document(contract.splitlines()))

    # The three numbers need five, four and three waiters.
    counts = [
        (random.randint(62, 72), 14),
        (random.randint(47, 55), 3),
        (random.randint(39, 44), 2),
    ]
    for (guests, days), letter in zip(counts, COUNTS, strict=True):
        body = f"{scene.text(*letter).format(guests, event.date())}\n\n{scene.owner_name}"
        sent = {"date": event - timedelta(days, hours=-5), "folder": "Sent", "read": True}
        scene.add_mail(scene.owner, scene.text(*SUBJECT), body, to=CATERER, **sent)

    names = {row["id"]: row["name"] for row in scene.query("SELECT id, name FROM recipes.recipes")}
    names |= {key: scene.text(*name) for key, name in SERVICES.items()}
    lines = [(random.choice(dishes), counts[0][0], rates[tag]) for dishes, tag in DISHES]
    services = [("waiter", 5, rates["waiter"]), ("linen", 1, rates["linen"])]
    services.append(("delivery", 1, random.randrange(2000, 4000, 100)))
    lines = [*random.sample(lines, 4), *random.sample(services, 3)]
    rows = [[at, names[key], n, price, n * price] for at, (key, n, price) in enumerate(lines, 1)]
    total, advance = sum(row[-1] for row in rows), random.randrange(25000, 41000, 1000)
    head = [scene.text(*TITLE), scene.text(*EVENT).format(event.date())]
    foot = scene.text(*FOOT).format(total, advance, total - advance).splitlines()
    invoice = {"Invoice.pdf": scene.pdf([*head, [scene.text(*HEADER), *rows], *foot])}
    sender = {"name": scene.text(*SENDER), "email": CATERER}
    scene.add_mail(sender, scene.text(*INVOICE), scene.text(*COVER), attachments=invoice)
    scene.values.update(rates=rates, counts=counts, lines=lines, advance=advance, address=address)
