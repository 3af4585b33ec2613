import re
from datetime import timedelta

from .queries import CUSTOMERS, MONTHS, REGIONS, SPLIT

BODY = (
    "Hello,\n\nHere are the region's tax numbers, from the contracts. A few are missing.\n\n{name}",
    "Добрый день!\n\nВысылаю ИНН клиентов региона по договорам. Нескольких не хватает.\n\n{name}",
)


def prepare(scene):
    random, active, busy = scene.random, [], []
    while not busy or len(active) < 3:
        region = random.choice(scene.query(REGIONS))["name"]
        active = scene.query(MONTHS, [region])
        busy = [customer for customer in active if len(customer["all"]) > 1]
    records = {row["CUSTOMER_ID"]: row for row in scene.query(CUSTOMERS, [region])}
    taxes = {key: str(random.randrange(10**9, 9 * 10**9)) for key in records}
    thrice = random.choice(busy)
    twice, renamed = random.sample([customer for customer in active if customer != thrice], 2)
    taken = {thrice["id"], twice["id"], renamed["id"]}
    namesake, *unknown = random.sample(sorted(records.keys() - taken), 4)
    # Each new record's original, the month of its orders, and how it spells the name.
    copies = [
        (thrice["id"], thrice["all"][0], str.upper),
        (thrice["id"], thrice["all"][-1], str),
        (twice["id"], twice["all"][-1], _hyphenated),
        (renamed["id"], renamed["all"][-1], lambda _: scene.text("TD Orsa LLC", "ООО «ТД Орса»")),
        (namesake, None, str),  # another firm, with its own tax number and no orders yet
    ]
    ids = random.sample([f"CUS-{1801 + n}" for n in range(len(copies))], len(copies))
    people = random.sample([row for key, row in records.items() if key not in taken], len(copies))
    for new, person, (old, month, spell) in zip(ids, people, copies, strict=True):
        day = (month or scene.today) - timedelta(random.randint(5, 9))
        row = _copy(records[old], person, spell) | {"CUSTOMER_ID": new, "SIGNUP_DATE": day}
        taxes[new] = taxes[old] if month else str(random.randrange(10**9, 9 * 10**9))
        if not month:
            row["CONTACT_EMAIL"] = row["CONTACT_EMAIL"].replace(".example", "-group.example")
        [records[new]] = scene.insert("sf_data.SALES_DW__PUBLIC__CUSTOMERS", [row])
        if month:
            scene.query(SPLIT, {"old": old, "new": new, "month": month})

    taxes |= dict.fromkeys(unknown)
    rows = [[key, records[key]["CUSTOMER_NAME"], taxes[key]] for key in sorted(taxes)]
    book = scene.workbook({"Customers": [["Customer ID", "Customer", "Tax number"], *rows]})
    sender = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    subject, body = scene.text("Tax numbers", "ИНН клиентов"), scene.text(*BODY).format(**sender)
    scene.add_mail(sender, subject, body, attachments={"Tax_numbers.xlsx": book})
    scene.values.update(region=region, accountant=sender["name"], taxes=taxes)


def _hyphenated(name):
    return re.sub("(?<=[a-zа-яё]) ", "-", name, count=1)


def _copy(record, person, spell):
    """The record again, under another spelling and with another contact at the same firm."""
    address = f"{person['CONTACT_EMAIL'].split('@')[0]}@{record['CONTACT_EMAIL'].split('@')[1]}"
    contact = {"CONTACT_NAME": person["CONTACT_NAME"], "CONTACT_EMAIL": address}
    return record | contact | {"CUSTOMER_NAME": spell(record["CUSTOMER_NAME"]), "LIFETIME_VALUE": 0}
