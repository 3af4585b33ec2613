from datetime import timedelta

from . import texts

REGISTER = "http://localhost:8432"
NEW_CUSTOMERS = """
    SELECT "CUSTOMER_ID" AS id, "CUSTOMER_NAME" AS name FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    WHERE "SIGNUP_DATE" > '2026-01-01' AND "CREDIT_LIMIT" > 200000
      AND "CUSTOMER_NAME" ~ 'LLC|ООО' ORDER BY 1
"""


def prepare(scene):
    random, text = scene.random, scene.text
    numbers = iter(random.sample(range(10**7, 10**8), 8))
    names = (text(*name) for name in random.sample(texts.NAMES, 4))

    def company(name, *, age=None, closing=False, owner=None, share=0, former=None):
        registered = scene.today - timedelta(days=age or random.randint(800, 5000))
        facts = {"name": name, "number": f"R{next(numbers)}", "registered": registered}
        facts |= {"closing": closing, "owner": owner, "share": share}
        _publish(scene, facts, former)
        return facts

    customers = random.sample(scene.query(NEW_CUSTOMERS), 5)
    closing, controlled, young, borderline, renamed = (each["name"] for each in customers)
    cards = [
        company(closing, closing=True),
        company(controlled, age=300, owner=company(next(names), closing=True), share=51),
        company(young, age=364),
        # Exactly a year old, and exactly half owned: nothing changes.
        company(borderline, age=365, owner=company(next(names), closing=True), share=50),
        company(next(names), former=renamed, owner=company(next(names)), share=80),
    ]
    scene.serve_page(REGISTER, text(*texts.SEARCH))
    scene.serve_page(f"{REGISTER}/search", text(*texts.SEARCH) + text(*texts.NOT_FOUND))

    cards = {customer["id"]: card for customer, card in zip(customers, cards, strict=True)}
    rows = sorted([each["id"], each["name"], cards[each["id"]]["number"]] for each in customers)
    sheet = [["Customer ID", "Customer", "Registration number"], *rows]
    scene.write("New_customers.xlsx", scene.workbook({"Customers": sheet}))
    controller = random.choice(scene.staff(role=("Credit Controller", "Кредитный контролёр")))
    scene.values.update(register=REGISTER, controller=controller["email"], cards=cards)
    scene.values["cap"] = 50_000 * random.randint(2, 4)


def _publish(scene, facts, former):
    text, owner, share = scene.text, facts["owner"], facts["share"]
    owners = f"<li>{100 - share}% {text(*texts.PEOPLE)}</li>"
    if owner:
        owners += (
            f'<li>{share}% <a href="/search?number={owner["number"]}">{owner["name"]}</a></li>'
        )
    status = text(*(texts.CLOSING if facts["closing"] else texts.ACTIVE))
    card = text(*texts.CARD).format(**facts, status=status, owners=owners)
    card += text(*texts.FORMERLY).format(former) if former else ""
    scene.serve_page(f"{REGISTER}/search?number={facts['number']}", text(*texts.SEARCH) + card)
