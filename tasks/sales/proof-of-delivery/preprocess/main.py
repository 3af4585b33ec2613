from datetime import timedelta

DEBTORS = """
    SELECT "CUSTOMER_ID" FROM sf_data."SALES_DW__PUBLIC__INVOICES"
    WHERE "STATUS" <> 'paid' AND "DUE_DATE" < %s
    GROUP BY 1 HAVING count(*) BETWEEN 5 AND 7 ORDER BY 1
"""
DELIVERIES = """
    SELECT "ORDER_ID" AS "order", "DELIVERED_DATE" AS day, "QUANTITY" AS quantity,
           "CUSTOMER_NAME" AS customer, "CONTACT_NAME" AS contact, "PRODUCT_NAME" AS product,
           i."STATUS" <> 'paid' AND "DUE_DATE" < %s AS overdue
    FROM sf_data."SALES_DW__PUBLIC__INVOICES" i
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("ORDER_ID", "CUSTOMER_ID")
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("PRODUCT_ID")
    WHERE "CUSTOMER_ID" = %s AND "DELIVERED_DATE" IS NOT NULL ORDER BY 1 DESC
"""
WORDS = (
    ("Delivery note", "Order", "Date", "Customer", "Goods", "Quantity", "Signed for by"),
    ("Накладная", "Заказ", "Дата", "Клиент", "Товар", "Количество", "Подпись получателя"),
)
NOBODY = ("nobody, the office was closed", "отсутствует, офис был закрыт")


def prepare(scene):
    debtors = scene.query(DEBTORS, [scene.today])
    customer = debtors[scene.variant % len(debtors)]["CUSTOMER_ID"]
    deliveries = scene.query(DELIVERIES, [scene.today, customer])
    overdue = [row for row in deliveries if row["overdue"]]
    _lost, unsigned, second_try, corrected, *plain = scene.random.sample(overdue, len(overdue))

    def note(row, signed=True, days_before=0):
        return row | {"signed": signed, "day": row["day"] - timedelta(days=days_before)}

    notes = [note(row) for row in (*plain, second_try, corrected)]
    notes += [note(unsigned, False), note(second_try, False, 1), note(corrected, True, 1)]
    notes += [note(row) for row in deliveries if not row["overdue"]][:3]
    scene.random.shuffle(notes)
    scene.write("Delivery notes.pdf", scene.pdf(b for each in notes for b in page(scene, each)))
    stored = [{"order": n["order"], "day": n["day"], "signed": n["signed"]} for n in notes]
    scene.values.update(customer_id=customer, notes=stored)


def page(scene, note):
    title, order, date, customer, goods, quantity, signature = scene.text(*WORDS)
    return [
        f"# {title} {scene.random.randint(10_000, 99_999)}",
        f"{order}: {note['order']}\n{date}: {note['day']:%d.%m.%Y}\n{customer}: {note['customer']}",
        [{goods: note["product"], quantity: note["quantity"]}],
        f"{signature}: {note['contact'] if note['signed'] else scene.text(*NOBODY)}",
        "---",
    ]
