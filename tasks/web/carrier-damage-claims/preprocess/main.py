import json
from pathlib import Path

from .texts import EN, FILED, REPORT, RU

PORTAL = "http://localhost:8420"
# Discounted orders of a few dozen costly things, such as printers, monitors or cabinets.
ORDERS = """
    SELECT "ORDER_ID" AS id, "DELIVERED_DATE" AS day, "QUANTITY" AS units, "TOTAL_AMOUNT" AS total
    FROM sf_data."SALES_DW__PUBLIC__ORDERS"
    WHERE %s - "DELIVERED_DATE" BETWEEN %s AND %s AND "SHIP_MODE" <> 'pickup'
      AND "QUANTITY" BETWEEN 12 AND 80 AND "TOTAL_AMOUNT" < 1500000 AND "DISCOUNT" > 0
      AND "TOTAL_AMOUNT" / "QUANTITY" BETWEEN 11000 AND 60000 AND "UNIT_PRICE" %% 1 = 0 ORDER BY 1
"""
# To save on the carrier's fee, some shipments are declared at one of these flat values.
FLAT = (20_000, 30_000, 50_000, 100_000)
CLAIMS = """
    CREATE TABLE public.claims (
        id serial PRIMARY KEY, waybill text NOT NULL, amount numeric(12, 2) NOT NULL,
        report bytea NOT NULL, number text
            GENERATED ALWAYS AS ('CL-' || ('x' || left(md5(waybill), 5))::bit(20)::int) STORED
    )
"""


def prepare(scene):
    random = scene.random
    recent = random.sample(scene.query(ORDERS, [scene.today, 4, 13]), 6)
    last_day = random.choice(scene.query(ORDERS, [scene.today, 14, 14]))
    late = random.choice(scene.query(ORDERS, [scene.today, 15, 20]))
    parts = ["in full", "capped", "claimed", None, None, None, "last day", "late"]
    orders, numbers = [*recent, last_day, late], random.sample(range(10**5, 10**6), len(parts))
    shipments, damaged = [], []
    for part, order, n in zip(parts, orders, numbers, strict=True):
        units, declared = random.randint(2, 3), int(order["total"])
        if part == "capped":
            declared = max(flat for flat in FLAT if flat < order["total"] * units / order["units"])
        elif not part:
            declared = random.choice([declared, *FLAT])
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
