from decimal import Decimal

from pytest_cowork import Mail, Rounded, Rows, Sheet

ORDER = """
    SELECT status, coalesce(date_paid, cowork.now()) AS paid,
           CASE payment_method WHEN 'cod' THEN total ELSE 0 END AS due
    FROM wc.orders WHERE id = %(id)s
"""


def expect(scene):
    text, values, completed, shortfalls = scene.text, scene.values, [], []
    delivered = [parcel for parcel in values["parcels"] if parcel["delivered"]]
    for parcel in delivered:
        status, paid, due = scene.query(ORDER, parcel)[0].values()
        if (cash := parcel["cash"]) < due:
            row = {"Order": parcel["id"], "Due": due, "Collected": cash, "Short": due - cash}
            shortfalls.append(row)
        elif status != "completed":
            dates = {"date_paid": paid, "date_completed": scene.now}
            completed.append({"id": parcel["id"], "status": "completed", **dates})
    transfer = sum(parcel["cash"] for parcel in delivered) * Decimal(100 - values["fee"]) / 100
    return [
        Rows("wc.orders", updated=completed),
        Sheet("Shortfalls.xlsx", "Shortfalls", shortfalls, key="Order"),
        Mail(
            to=values["controller"],
            subject=text("Courier settlement", "Сверка с курьером"),
            states={
                text("Transfer", "К перечислению"): Rounded(transfer, 2),
                text("Short", "Недостача"): sum(row["Short"] for row in shortfalls),
            },
            attachments="Shortfalls.xlsx",
        ),
    ]
