from datetime import date, timedelta

ORDERS = """
    SELECT DISTINCT ON ("ACCOUNT_MANAGER_ID") "ORDER_ID" AS order, "CONTACT_EMAIL" AS contact,
           "EMPLOYEE_NAME" AS name, "EMAIL" AS email
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    USING ("CUSTOMER_ID")
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = "ACCOUNT_MANAGER_ID"
    WHERE o."STATUS" = 'processing' ORDER BY "ACCOUNT_MANAGER_ID", 1
"""
SUBJECT = ("Delivery day", "День доставки")
BODY = ("Hello,\n\nPlease bring {} on {}.", "Добрый день!\n\nЗаказ {} просим привезти {}.")


def prepare(scene):
    random = scene.random
    orders = random.sample(scene.query(ORDERS), 6)
    dispatcher = random.choice(scene.staff(department=("Logistics", "Логистика")))
    weekdays = [date(2026, 3, 16) + timedelta(n) for n in range(12) if n % 7 < 5]
    rows = [
        {"Order": each["order"], "Account lead": each["email"], "Date": random.choice(weekdays)}
        | {"Set by": dispatcher["email"]}
        for each in orders
    ]
    at = random.randrange(len(rows))
    rows[at] |= {"Date": None, "Set by": None}
    book = scene.add_spreadsheet("Deliveries", {"Plan": rows})

    # The lead knows better than either, so the ruling cannot be guessed.
    wished, planned, ruled = random.sample(weekdays, 3)
    lead = orders[at]
    scene.add_mail(
        lead["contact"], scene.text(*SUBJECT), scene.text(*BODY).format(lead["order"], wished)
    )
    scene.values.update(book=book, rows=rows, at=at, order=lead["order"], lead=lead)
    scene.values.update(dispatcher=dispatcher, wished=wished, planned=planned, ruled=ruled)
