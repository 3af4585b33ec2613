from datetime import datetime, timedelta

DONE_IN_DECEMBER = """
    SELECT id, total FROM wc.orders
    WHERE status = 'completed' AND date_created >= '2025-12-12' AND date_completed < '2026-01-01'
      AND id NOT IN (SELECT order_id FROM wc.refunds UNION SELECT order_id FROM wc.order_notes)
    ORDER BY id
"""
COMPLETE = """
    UPDATE wc.orders SET date_completed = %(at)s, date_modified = %(at)s,
        date_paid = CASE payment_method WHEN 'cod' THEN %(at)s ELSE date_paid END
    WHERE id = %(id)s
"""


def prepare(scene):
    random = scene.random
    new_year = datetime(2026, 1, 1, tzinfo=scene.now.tzinfo)
    before, after, returned, reduced, late = random.sample(scene.query(DONE_IN_DECEMBER), 5)
    # Two orders are completed on either side of midnight, and three are held up by the holidays.
    delays = [(before, timedelta(minutes=-20)), (after, timedelta(minutes=20))]
    for order in returned, reduced, late:
        delays.append((order, timedelta(days=random.randint(8, 14), hours=random.randint(10, 19))))
    for order, delay in delays:
        scene.query(COMPLETE, {"id": order["id"], "at": new_year + delay})

    # Of those three, one is then refunded in full and one in part.
    scene.query("UPDATE wc.orders SET status = 'refunded' WHERE id = %(id)s", returned)
    refund = {"reason": scene.text("Defective", "Брак"), "date_created": new_year.replace(day=20)}
    for order, amount in (returned, returned["total"]), (reduced, reduced["total"] // 4):
        scene.insert("wc.refunds", [{"order_id": order["id"], "amount": amount, **refund}])
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values["accountant"] = accountant["email"]
