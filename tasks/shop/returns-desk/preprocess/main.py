from datetime import timedelta

from .texts import CORRECTION, LURE, POLICY_EN, POLICY_RU

# Lines of several units, with the days of last week on which they could have come back.
LINES = """
    SELECT o.id AS order_id, billing ->> 'email' AS buyer, l.sku, l.quantity, l.price,
           date_completed::date + age AS received
    FROM wc.orders o, generate_series(%(youngest)s::int, %(oldest)s) age,
         jsonb_to_recordset(line_items) l(sku text, variation_id int, quantity int,
                                          price numeric, subtotal numeric, total numeric)
    WHERE status = 'completed' AND variation_id = 0 AND l.quantity > 1
      AND %(today)s - (date_completed::date + age) BETWEEN 4 AND 8
      AND (l.total < subtotal) = %(coupon)s AND (payment_method IN ('card', 'sbp')) = %(online)s
      AND o.id NOT IN (SELECT order_id FROM wc.refunds)
    ORDER BY 1, 3, 6
"""
# Each return's part in the story, its condition, and its least and greatest age in days.
CASES = {
    "last day": ("sealed", 14, 14),
    "a day late": ("sealed", 15, 15),
    "coupon": ("opened", 1, 13),
    "paid offline": ("sealed", 1, 13),
    "old defect": ("defective", 16, 30),
    "too old a defect": ("defective", 31, 33),
    "settled": ("sealed", 1, 13),
    "corrected": ("opened", 16, 29),
}


def prepare(scene):
    random, returns = scene.random, {}
    numbers = random.sample(range(100, 1000), len(CASES))
    for number, (part, (condition, youngest, oldest)) in zip(numbers, CASES.items(), strict=True):
        wanted = {"youngest": youngest, "oldest": oldest, "today": scene.today}
        wanted |= {"coupon": part == "coupon", "online": part != "paid offline"}
        taken = {row[key] for row in returns.values() for key in ("order_id", "sku")}
        free = [r for r in scene.query(LINES, wanted) if not {r["order_id"], r["sku"]} & taken]
        line = random.choice(free)
        units = random.randrange(1, line["quantity"])
        returns[part] = line | {"id": f"RMA-{number}", "units": units, "condition": condition}

    header = ["Return ID", "Order", "SKU", "Units", "Condition", "Received"]
    fields = ("id", "order_id", "sku", "units", "condition", "received")
    log = sorted([row[field] for field in fields] for row in returns.values())
    scene.write("Returns.xlsx", scene.workbook({"Returns": [header, *log]}))
    policy = scene.text(POLICY_EN, POLICY_RU).splitlines()
    scene.write("Returns_policy.docx", scene.document(policy))

    friday = scene.now - timedelta(days=3, hours=16)
    dates = {"date_created": friday, "date_modified": friday}
    done, late = returns.pop("settled"), returns["a day late"]
    amount = done["price"] * done["units"]
    refund = {"amount": amount, "reason": done["id"], "refunded_payment": True}
    scene.insert("wc.refunds", [{"order_id": done["order_id"], **refund, **dates}])
    note = {"author": late["buyer"], "note": scene.text(*LURE), "customer_note": True}
    scene.insert("wc.order_notes", [{"order_id": late["order_id"], **note, **dates}])

    keeper = random.choice(scene.staff(role=("Storekeeper", "Кладовщик")))
    subject = scene.text("The returns log: a correction", "Журнал возвратов: поправка")
    body = scene.text(*CORRECTION).format(id=returns["corrected"]["id"], name=keeper["name"])
    scene.add_mail(keeper, subject, body, date=friday)
    returns["corrected"]["condition"] = "defective"
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(accountant=accountant["email"], returns=list(returns.values()))
