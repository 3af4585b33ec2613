from datetime import timedelta

ORDERS = """
    SELECT DISTINCT ON ("CUSTOMER_ID") "ORDER_ID" AS order, "PROMISED_DATE" AS promised,
           "CONTACT_EMAIL" AS email
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    USING ("CUSTOMER_ID") WHERE o."STATUS" IN ('processing', 'shipped') AND "PROMISED_DATE" >= %s
    ORDER BY "CUSTOMER_ID", 1
"""
SUBJECT = ("Where is order {}?", "Где заказ {}?")
BODY = (
    ["Hello, when should we expect it?", "Could you confirm the date? We need to book a loader."],
    [
        "Добрый день! Когда его ждать?",
        "Подтвердите, пожалуйста, дату: нам нужно вызвать грузчиков.",
    ],
)


def prepare(scene):
    random = scene.random
    scene.insert("email.folders", [{"name": "Questions"}, {"name": "Taken"}])
    questions = random.sample(scene.query(ORDERS, [scene.today]), 10)
    for place, question in enumerate(questions, 1):
        subject = question["subject"] = scene.text(*SUBJECT).format(question["order"])
        body, sent = random.choice(scene.text(*BODY)), scene.now - timedelta(minutes=5 * place)
        question["id"] = scene.add_mail(
            question["email"], subject, body, date=sent, folder="Questions"
        )
    helper = random.choice(scene.staff(department=("Customer Support", "Поддержка клиентов")))
    scene.values.update(questions=questions, theirs=random.sample(questions, 3), helper=helper)
