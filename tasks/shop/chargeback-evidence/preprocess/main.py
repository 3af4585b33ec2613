from datetime import timedelta

from .texts import COLUMNS, COVER, HANDOVER, POLICY, REFUND, SUBJECT, TERMS, TITLE

DELIVERED = """
    SELECT id, total, date_completed::date AS day FROM wc.orders
    WHERE status = 'completed' AND payment_method = 'card' AND shipping <> '{}'
      AND date_completed::date BETWEEN '2025-12-20' AND '2026-02-15' AND total BETWEEN %s AND %s
      AND id NOT IN (SELECT order_id FROM wc.refunds UNION SELECT order_id FROM wc.order_notes)
    ORDER BY id
"""
LARGE = ["last day", "a day late", "unsigned", "refunded", "at the limit"]
SMALL = ["small in February", "small in March"]
BANK = "disputes@onegabank.example"


def prepare(scene):
    random = scene.random
    limit, days = random.randrange(3000, 5001, 500), random.randint(12, 15)
    scene.add_article(
        "FIN", scene.text(*TITLE), scene.text(*POLICY).format(limit=limit), labels="policy"
    )
    large = random.sample(scene.query(DELIVERED, [limit + 200, 30000]), 11)
    small = random.sample(scene.query(DELIVERED, [1100, limit - 100]), 8)
    cases = dict(zip([*LARGE, *SMALL], [*large[:5], *small[:2]], strict=True))

    # Days since notification: 10 is 28 February, and 9 is 1 March.
    ages = {"last day": days, "a day late": days + 1, "small in February": 10, "small in March": 9}
    numbers = random.sample(range(10000, 100000), len(cases))
    for number, (case, order) in zip(numbers, cases.items(), strict=True):
        notified = scene.today - timedelta(days=ages.get(case, random.randint(4, 8)))
        signed = case not in ("a day late", "unsigned", "refunded")
        order.update(case=f"CB-{number}", notified=notified, signed=signed)
    # One order was refunded in full, and of another exactly the limit is left.
    whole, part = cases["refunded"], cases["at the limit"]
    refund = {"reason": scene.text(*REFUND), "refunded_payment": True}
    refund["date_created"] = scene.now - timedelta(days=20)
    for order, amount in (whole, whole["total"]), (part, part["total"] - limit):
        scene.insert("wc.refunds", [{"order_id": order["id"], "amount": amount, **refund}])
    scene.query("UPDATE wc.orders SET status = 'refunded' WHERE id = %(id)s", whole)

    handover = scene.text(*HANDOVER)
    log = sorted([o["id"], o["day"], handover[o.get("signed", True)]] for o in large + small)
    scene.write("Deliveries.xlsx", scene.workbook({"Log": [["Order", "Day", "Handover"], *log]}))
    rows = sorted([o["case"], o["id"], o["total"], o["notified"]] for o in cases.values())
    subject, terms = scene.text(*SUBJECT), scene.text(*TERMS).format(days)
    files = {"Disputes.pdf": scene.pdf([f"# {subject}", [scene.text(*COLUMNS), *rows], terms])}
    scene.add_mail(BANK, subject, scene.text(*COVER), attachments=files)
    scene.values.update(bank=BANK, limit=limit, days=days, disputes=list(cases.values()))
