import json
from datetime import timedelta
from pathlib import Path

from .texts import MAIL, SITE

ADDRESS = "http://localhost:8431"
# Devices whose basic term ends so many days after one of last week's working days.
DEVICES = """
    SELECT "ORDER_ID" AS order_id, "PRODUCT_NAME" AS product, "CONTACT_NAME" AS name,
           "CONTACT_EMAIL" AS email, day::date AS reported
    FROM sf_data."SALES_DW__PUBLIC__ORDERS"
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("PRODUCT_ID")
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    JOIN generate_series(timestamp '2026-03-02', '2026-03-06', '1 day') day
      ON ("DELIVERED_DATE" + %s * interval '1 month')::date - day::date BETWEEN %s AND %s
    WHERE "CATEGORY" IN ('Office equipment', 'Оргтехника')
      AND date_part('day', "DELIVERED_DATE") < 29
      AND "ORDER_ID" NOT IN (SELECT "ORDER_ID" FROM sf_data."SALES_DW__PUBLIC__RETURNS")
    ORDER BY 1, 5
"""
# The term, the extension and its state, and the least and most days left of the basic term.
CASES = {
    "on the last day": (12, 0, "none", 0, 0),
    "a day late": (18, 0, "none", -1, -1),
    "well within": (24, 0, "none", 40, 200),
    "extended": (12, 12, "paid", -150, -20),
    "extension unpaid": (12, 6, "unpaid", -100, -20),
}


def prepare(scene):
    random, claims, register, devices = scene.random, [], [], {}
    numbers = iter(random.sample(range(10**6, 10**7), 25))
    for term, extension, state, least, most in CASES.values():
        writers = [claim["email"] for claim in claims]
        fitting = scene.query(DEVICES, [term, least, most])
        claim = random.choice([row for row in fitting if row["email"] not in writers])
        # Beside each faulty device, the register has four others that are not in question.
        for device in (*random.sample(scene.query(DEVICES, [12, 10, 300]), 4), claim):
            serial = f"SN{next(numbers)}"
            register.append([serial, device["product"], device["order_id"]])
            devices[serial] = [term, extension, state]
        months = term + (extension if state == "paid" else 0)
        claims.append(claim | {"serial": serial, "months": months})

    for claim in sorted(claims, key=lambda claim: (claim["reported"], claim["serial"])):
        subject, body = (part.format(**claim) for part in scene.text(*MAIL))
        sent = scene.now - (scene.today - claim["reported"])
        scene.add_mail(claim, subject, body, date=sent + timedelta(minutes=random.randrange(480)))
    sheet = [["Serial number", "Product", "Order ID"], *sorted(register)]
    scene.write("Serials.xlsx", scene.workbook({"Serials": sheet}))
    data = {"words": scene.text(*SITE), "devices": dict(sorted(devices.items()))}
    scene.serve_page(f"{ADDRESS}/api/warranties.json", json.dumps(data, ensure_ascii=False))
    scene.serve_page(ADDRESS, Path(__file__).with_name("site.html").read_text(encoding="utf-8"))
    scene.values.update(site=ADDRESS, claims=claims)
