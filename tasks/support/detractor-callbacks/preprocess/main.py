from datetime import timedelta

FORM = "customer-satisfaction"
ORDERS = """
    SELECT DISTINCT ON ("CUSTOMER_ID") "ORDER_ID" AS id, "CONTACT_EMAIL" AS email
    FROM sf_data."SALES_DW__PUBLIC__ORDERS"
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "DELIVERED_DATE" BETWEEN '2026-02-10' AND '2026-02-24'
      AND sign("DELIVERED_DATE" - "PROMISED_DATE") = %s
      AND "CONTACT_EMAIL" NOT IN (SELECT respondent_email FROM gform.responses
                                  WHERE form_id = 'customer-satisfaction')
    ORDER BY "CUSTOMER_ID", 1
"""
# One order was taken by somebody other than the customer's present manager.
OTHER_REP = """
    UPDATE sf_data."SALES_DW__PUBLIC__ORDERS" o SET "SALES_REP_ID" = (
        SELECT min("ACCOUNT_MANAGER_ID") FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
        WHERE "ACCOUNT_MANAGER_ID" <> o."SALES_REP_ID") WHERE "ORDER_ID" = %s
"""


def prepare(scene):
    random = scene.random
    since = scene.now - timedelta(days=random.randint(11, 12))
    low, tied = sorted(random.sample(range(6), 2))
    # The score, whether we may call, and the days since the period began.
    cases = {
        "on the first day": (tied, True, 0),
        "the same score, later": (tied, True, 5),
        "no prefix": (low, True, 7),
        "just unhappy": (6, True, 4),
        "just content": (7, True, 4),
        "wants no call": (2, False, 6),
        "no score": (None, True, 5),
        "a day too early": (3, True, -1),
    }
    taken = {}
    for at, (part, (score, call, days)) in enumerate(cases.items()):
        orders = scene.query(ORDERS, [-1 if at % 3 == 0 else 1])
        order = taken[part] = random.choice(orders)
        number = order["id"].removeprefix("ORD-") if part == "no prefix" else order["id"]
        answers = {"cs-order": number, "cs-delivery": random.randint(1, 3), "cs-goods": 3}
        answers["cs-call"] = scene.text(("No", "Yes"), ("Нет", "Да"))[call]
        answers |= {} if score is None else {"cs-recommend": score}
        sent = since + timedelta(days=days, minutes=random.randrange(500))
        response = {"id": random.randbytes(6).hex(), "form_id": FORM, "answers": answers}
        response |= {"create_time": sent, "last_submitted_time": sent}
        scene.insert("gform.responses", [response | {"respondent_email": order["email"]}])
    scene.query(OTHER_REP, [taken["just unhappy"]["id"]])

    [form] = scene.query("SELECT title FROM gform.forms WHERE id = %s", [FORM])
    day, start = scene.today + timedelta(random.randint(1, 2)), random.choice(["11:00", "14:00"])
    scene.values.update(form=form["title"], since=since.date(), day=day, start=start)
    scene.values["minutes"] = random.choice([15, 20])
