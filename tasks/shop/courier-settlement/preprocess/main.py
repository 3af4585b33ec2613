from .report import report
from .texts import COVER, PROCEDURE, SUBJECT

ON_THE_WAY = """
    SELECT id, total, date_paid FROM wc.orders
    WHERE status = 'processing' AND shipping <> '{}' AND date_created < '2026-03-08' ORDER BY id
"""
ON_DELIVERY = """
    UPDATE wc.orders SET payment_method = 'cod', date_paid = NULL, transaction_id = NULL,
        payment_method_title = (SELECT title FROM wc.payment_gateways WHERE id = 'cod')
    WHERE id = ANY(%s)
"""
SETTLED = """
    UPDATE wc.orders SET status = 'completed', date_paid = %(at)s, date_completed = %(at)s
    WHERE id = %(id)s
"""
CASH_CASES = ["in full", "short", "low label", "second try", "away", "twice", "settled"]


def prepare(scene):
    random, orders = scene.random, scene.query(ON_THE_WAY)
    prepaid = random.sample([order for order in orders if order["date_paid"]], 2)
    cash = random.sample([order for order in orders if order not in prepaid], len(CASH_CASES))
    scene.query(ON_DELIVERY, [[order["id"] for order in cash]])
    cases = dict(zip([*CASH_CASES, "prepaid", "prepaid, labelled"], cash + prepaid, strict=True))
    scene.query(SETTLED, {"id": cases["settled"]["id"], "at": scene.now.replace(hour=8, minute=40)})

    for order in cases.values():
        order.update(label=order["total"], cash=order["total"], delivered=True)
    cases["short"]["cash"] -= random.randrange(50, 250, 10)
    # The courier took just what a wrong label said, and rightly took nothing despite another.
    low = cases["low label"]
    low["label"] = low["cash"] = low["total"] - random.randrange(100, 300, 5)
    cases["prepaid, labelled"]["cash"] = 0
    cases["prepaid"].update(label=0, cash=0)
    cases["away"].update(cash=0, delivered=False)

    sunday = [cases[case] for case in ("in full", "low label", "settled", "prepaid")]
    sunday.append(cases["second try"] | {"cash": 0, "delivered": False})
    monday = ["short", "second try", "away", "twice", "twice", "prepaid, labelled"]
    days = {"08.03.2026": sunday, "09.03.2026": [cases[case] for case in monday]}
    files = {"Report.xlsx": scene.workbook({"Report": list(report(scene, days))})}
    sender = "Begunok <reports@begunok.example>"
    scene.add_mail(sender, scene.text(*SUBJECT), scene.text(*COVER), attachments=files)

    fee = random.randint(2, 4)
    procedure = scene.text(*PROCEDURE).format(fee).splitlines()
    scene.write("Courier_procedure.docx", scene.document(procedure))
    controller = random.choice(scene.staff(role=("Credit Controller", "Кредитный контролёр")))
    scene.values.update(controller=controller["email"], fee=fee, parcels=list(cases.values()))
