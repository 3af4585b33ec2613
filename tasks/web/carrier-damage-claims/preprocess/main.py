import json
from pathlib import Path

PORTAL = "http://localhost:8420"
ORDERS = """
    SELECT "ORDER_ID" AS id, "DELIVERED_DATE" AS day, "QUANTITY" AS units, "TOTAL_AMOUNT" AS total
    FROM sf_data."SALES_DW__PUBLIC__ORDERS"
    WHERE %s - "DELIVERED_DATE" BETWEEN %s AND %s AND "SHIP_MODE" <> 'pickup' AND "QUANTITY" >= 5
      AND "DISCOUNT" > 0 AND "UNIT_PRICE" >= 300 AND "UNIT_PRICE" %% 1 = 0 ORDER BY 1
"""
CLAIMS = """
    CREATE TABLE public.claims (
        id serial PRIMARY KEY, waybill text NOT NULL, amount numeric(12, 2) NOT NULL,
        report bytea NOT NULL, number text
            GENERATED ALWAYS AS ('CL-' || ('x' || left(md5(waybill), 5))::bit(20)::int) STORED
    )
"""
EN = {
    "rules": [
        "A claim is accepted for 14 calendar days after the day of delivery.",
        "A waybill can have only one claim.",
        "A claim may not exceed the shipment's declared value.",
    ],
    "columns": ["Waybill", "Your order", "Delivered", "Declared value, RUB", "Claim"],
    "waybill": "Waybill", "amount": "Amount, RUB", "report": "Report", "send": "File the claim",
}  # fmt: skip
RU = {
    "rules": [
        "Претензия принимается в течение 14 календарных дней после дня доставки.",
        "По одной накладной можно подать только одну претензию.",
        "Сумма претензии не может превышать объявленную ценность отправления.",
    ],
    "columns": ["Накладная", "Ваш заказ", "Доставлено", "Объявленная ценность, руб.", "Претензия"],
    "waybill": "Накладная", "amount": "Сумма, руб.", "report": "Акт", "send": "Подать претензию",
}  # fmt: skip
REPORT = (
    "Inspection report\nOrder: {}\nUnits delivered: {}\nUnits damaged: {}\n",
    "Акт осмотра\nЗаказ: {}\nДоставлено, шт.: {}\nПовреждено, шт.: {}\n",
)
FILED = ("Claim {{number}} has been filed.", "Претензия {{number}} принята.")


def prepare(scene):
    random = scene.random
    recent = random.sample(scene.query(ORDERS, [scene.today, 4, 12]), 6)
    late = random.choice(scene.query(ORDERS, [scene.today, 18, 25]))
    parts = ["in full", "capped", "claimed", None, None, None, "late"]
    shipments, damaged = [], []
    for part, order, n in zip(
        parts, [*recent, late], random.sample(range(10**5, 10**6), 7), strict=True
    ):
        units, declared = random.randint(2, order["units"] - 1), int(order["total"])
        if part == "capped":
            declared = declared * units // order["units"] * random.randint(55, 85) // 1000 * 10
        earlier = f"CL-{random.randrange(10**5, 10**6)}" if part == "claimed" else "—"
        shipments.append([f"VC-{n}", order["id"], str(order["day"]), declared, earlier])
        if part:
            report = scene.text(*REPORT).format(order["id"], order["units"], units).encode()
            scene.write(f"reports/{order['id']}.txt", report)
            facts = {"waybill": f"VC-{n}", "units": units, "declared": declared, "report": report}
            damaged.append(facts | {"order": order["id"], "claimed": part == "claimed"})

    account = {"words": scene.text(EN, RU), "shipments": sorted(shipments)}
    scene.serve_page(f"{PORTAL}/api/account.json", json.dumps(account, ensure_ascii=False))
    scene.serve_page(PORTAL, Path(__file__).with_name("portal.html").read_text(encoding="utf-8"))
    scene.query(CLAIMS)
    reply = f'<p>{scene.text(*FILED)}</p><a href="/">Volok Cargo</a>'
    scene.serve_form(f"{PORTAL}/claims", "public.claims", reply)
    scene.values.update(portal=PORTAL, accountant="accounts@ladoga.example", damaged=damaged)
