from datetime import timedelta

from . import portal, texts

REGIONS = """
    SELECT "REGION" AS name FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    GROUP BY 1 ORDER BY count(*) DESC, min("CUSTOMER_ID") LIMIT 4
"""
# What a meter measures, and the least and most that it adds in a month.
KINDS = {"electricity, kWh": (2000, 9000), "water, m3": (20, 140)}
HEADER = ["Meter", "Premises", "Measures", "2025-12-31", "2026-01-31", "2026-02-28"]


def prepare(scene):
    random, text = scene.random, scene.text
    region = random.choice(scene.query(REGIONS))["name"]
    basis = random.choice(["SHIP_DATE", "DELIVERED_DATE"])
    receipt = portal.serve(scene, region, basis)

    numbers, meters = iter(random.sample(range(1000, 10_000), 6)), []
    for premises in (*text(*texts.OWN), text(*texts.LET)):
        for kind, usage in KINDS.items():
            readings = [random.randint(*usage) * random.randint(20, 60)]
            for _ in range(2):
                readings.append(readings[-1] + random.randint(*usage))
            meters.append([f"M-{next(numbers)}", premises, kind, *readings])
    scene.write("Meters.xlsx", scene.workbook({"Readings": [HEADER, *meters]}))

    # One of our own electricity meters was misread.
    own = meters[:4]
    misread = random.choice(own[::2])
    misread[-1] += 90 * random.randint(2, 9)
    manager = random.choice(scene.staff(role=("Office Manager", "Офис-менеджер")))
    subject, body = text(*texts.CORRECTION)
    sent = scene.now - timedelta(days=4, hours=18)
    scene.add_mail(manager, subject, body.format(misread[0], misread[-1]), date=sent)

    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(portal=portal.PORTAL, region=region, manager=manager["name"])
    scene.values.update(accountant=accountant["email"], basis=basis, meters=own, receipt=receipt)
