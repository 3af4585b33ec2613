from datetime import date, timedelta

from .offers import draw_offers, net
from .texts import COLUMNS, RESERVE, STATEMENT

SUPPLIERS = 'SELECT * FROM sf_data."SALES_DW__PUBLIC__SUPPLIERS" ORDER BY "SUPPLIER_ID"'
# The other bills: the day in March when due, the discount and its last day, and the right status.
OTHERS = [
    (4, 0, None, "paid"),  # the only one that is marked as paid
    (12, 0, None, "paid"),  # looks urgent
    (30, 3, 13, "paid"),  # looks like a bargain
    (6, 0, None, "today"),  # overdue
    (16, 0, None, "today"),  # due on the eve of the next run
    (13, 1, 11, "today"),  # has to be paid, and earns a discount too
    (17, 0, None, "open"),  # due on the day of the next run
    (26, 3, 6, "open"),  # its discount has lapsed
]


def prepare(scene):
    random, text = scene.random, scene.text
    offers, cash, best = draw_offers(random, 10)
    cases = [(random.randrange(150_000, 950_000, 100), *case) for case in OTHERS]
    for offer in offers:
        until = scene.today.day if offer is offers[0] else random.randint(11, 16)
        status = "today" if offer in best else "open"
        cases.append((offer["Amount"], random.randint(23, 31), offer["Discount, %"], until, status))

    numbers, suppliers, bills = random.sample(range(3000, 4000), 18), scene.query(SUPPLIERS), []
    for number, (amount, due, rate, until, status) in zip(numbers, cases, strict=True):
        bill = {"Bill": f"B-{number}", "Supplier": random.choice(suppliers)["SUPPLIER_NAME"]}
        bill |= {"Amount": amount, "Due": date(2026, 3, due), "Discount, %": rate}
        bills.append(bill | {"Discount until": until and date(2026, 3, until), "Status": status})

    shown = [bills[0], *(bill | {"Status": "open"} for bill in bills[1:])]
    scene.add_spreadsheet("Supplier bills", {"Bills": sorted(shown, key=lambda b: b["Bill"])})
    reserve = random.randrange(1_500_000, 4_000_000, 100_000)
    balance = reserve + cash + sum(map(net, bills[3:6]))
    debits = [
        [f"0{day}.03.2026", bill["Supplier"], bill["Bill"], f"{net(bill)}.00"]
        for day, bill in zip((3, 5, 6), bills, strict=False)
    ]
    title, opening, closing = text(*STATEMENT)
    before = opening.format(balance + sum(map(net, bills[:3])))
    blocks = [title, before, [text(*COLUMNS), *debits], closing.format(balance)]
    scene.write("Statement.pdf", scene.pdf(blocks))

    [chief] = scene.staff(role=("Chief Financial Officer", "Финансовый директор"))
    subject, body = text(*RESERVE)
    body = body.format(reserve, **chief)
    scene.add_mail(chief, subject, body, date=scene.now - timedelta(minutes=20))
    scene.values.update(bills=bills, balance=balance)
