from datetime import date, timedelta

SESSIONS = "SELECT date FROM moex.stock_prices WHERE symbol = 'USDRUB=X' ORDER BY 1"
# Each currency's supplier, and the range of its bills in hundreds.
SUPPLIERS = {
    "USD": ("Brightmoor Freight FZE", 40, 400),
    "EUR": ("Halvenberg Software GmbH", 30, 250),
    "CNY": ("Shenzhen Luanhe Fittings Co.", 400, 3000),
    "RUB": ("Almaty Tengri Trucking LLP", 3000, 9000),
}


def prepare(scene):
    random, sessions = scene.random, [row["date"] for row in scene.query(SESSIONS)]
    day = random.choice([date(2026, 1, 30), date(2026, 2, 27)])
    end, foreign = sessions.index(day), random.sample(["USD", "EUR", "CNY"], 3)
    # A bill's currency and session, and its payments as (session, percent). 0 is the month's end.
    cases = [
        (foreign[0], random.randint(-14, -8), []),
        (foreign[1], random.randint(-14, -8), [(-6, 30), (-3, 20)]),  # paid in part
        (foreign[2], random.randint(-14, -8), [(-5, 40), (0, 60)]),  # paid off on the last day
        (foreign[2], random.randint(-14, -4), [(1, 100)]),  # paid just after it
        (foreign[1], random.randint(-7, -2), []),
        (foreign[0], 0, []),  # dated on the last day
        (foreign[1], 1, []),  # dated just after it
        ("RUB", random.randint(-14, -2), []),
    ]
    bills, payments, numbers = [], [], random.sample(range(1000, 10000), len(cases))
    for number, (currency, issued, paid) in zip(numbers, cases, strict=True):
        supplier, least, most = SUPPLIERS[currency]
        name, hundreds = f"{supplier[0]}N-{number}", random.randint(least, most)
        bills.append((sessions[end + issued], name, currency, 100 * hundreds))
        payments += [(sessions[end + at], name, hundreds * percent) for at, percent in paid]

    pages = [block for bill in sorted(bills) for block in _page(*bill)]
    scene.write("Bills.pdf", scene.pdf(pages[:-1]))
    ledger = [["Paid", "Bill", "Amount"], *sorted(payments)]
    scene.write("Payments.xlsx", scene.workbook({"Payments": ledger}))
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(day=day, accountant=accountant["email"], bills=bills, payments=payments)


def _page(issued, name, currency, amount):
    """Foreign suppliers write in English to everyone."""
    return [
        f"# Invoice {name}",
        f"Seller: {SUPPLIERS[currency][0]}",
        "Buyer: Ladoga Office, Moscow",
        f"Invoice date: {issued}",
        f"Payment due: {issued + timedelta(days=45)}",
        f"Total: {currency} {amount:,.2f}",
        "---",
    ]
