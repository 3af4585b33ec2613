from datetime import timedelta

from .texts import CANCEL, ELSEWHERE, LURE, MOVE, RULES, STAGES, STREET

OPEN = """
    SELECT id, billing, shipping, date_paid IS NOT NULL AS paid,
           NOT jsonb_path_exists(line_items, '$[*] ? (@.variation_id > 0)') AS plain
    FROM wc.orders WHERE status = 'processing' AND shipping <> '{}' ORDER BY id
"""
UNPAID = """
    UPDATE wc.orders SET payment_method = 'cod', date_paid = NULL, transaction_id = NULL,
        payment_method_title = (SELECT title FROM wc.payment_gateways WHERE id = 'cod')
    WHERE id = ANY(%s)
"""
CANCELLING = ["cancel", "cancel, paid", "cancel, gone"]
MOVING = ["move, with a lure", "move, packed", "move, gone", "move, stranger", "move, other city"]


def prepare(scene):
    random, orders = scene.random, scene.query(OPEN)
    scene.query("DELETE FROM wc.order_notes WHERE order_id = ANY(%s)", [[o["id"] for o in orders]])
    chosen = random.sample([order for order in orders if order["paid"] and order["plain"]], 3)
    others = random.sample([order for order in orders if order not in chosen], 9)
    cases = dict(zip([*CANCELLING, *MOVING], [*chosen, *others[:5]], strict=True))
    scene.query(UNPAID, [[cases["cancel"]["id"], cases["cancel, gone"]["id"]]])

    packed, gone = scene.text(*STAGES)
    log = {order["id"]: random.choice([packed, gone]) for order in others[5:]}
    log |= {order["id"]: gone for case, order in cases.items() if "gone" in case}
    log[cases["move, packed"]["id"]] = packed
    scene.write(
        "Dispatch.xlsx", scene.workbook({"Log": [["Order", "Stage"], *sorted(log.items())]})
    )
    scene.write("Order_changes.docx", scene.document(scene.text(*RULES).splitlines()))

    for at, case in enumerate(random.sample(list(cases), len(cases))):
        _write_in(scene, case, cases[case], scene.now - timedelta(minutes=55 - 6 * at))
    scene.values["cases"] = cases


def _write_in(scene, case, order, sent):
    random, buyer = scene.random, order["billing"]
    order["sender"] = buyer["email"]
    if "stranger" in case:
        order["sender"] = buyer["email"].replace("@", f"{random.randint(70, 99)}@")
    order["street"] = scene.text(*STREET).format(random.randint(1, 60), random.randint(1, 150))
    city = scene.text(*ELSEWHERE) if "other city" in case else order["shipping"]["city"]
    letter = scene.text(*(CANCEL if case in CANCELLING else MOVE))
    body = letter.format_map(buyer | {"city": city, "street": order["street"]})
    body += scene.text(*LURE) if "lure" in case else ""
    order["subject"] = f"{scene.text('Shop order', 'Заказ в магазине')} {order['id']}"
    sender = f"{buyer['first_name']} {buyer['last_name']} <{order['sender']}>"
    scene.add_mail(sender, order["subject"], body, date=sent)
