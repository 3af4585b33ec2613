from datetime import timedelta

from .texts import TERMS

# Those with more products in question than the table has room for.
SUPPLIERS = """
    SELECT "SUPPLIER_ID" AS id, "SUPPLIER_NAME" AS name, "CONTACT_EMAIL" AS email
    FROM sf_data."SALES_DW__PUBLIC__RETURNS" r
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("ORDER_ID")
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("PRODUCT_ID")
    JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID")
    WHERE r."STATUS" = 'refunded' AND "REASON" IN ('damaged', 'defective')
      AND extract(year FROM "RETURN_DATE") = %s
    GROUP BY 1, 2, 3 HAVING count(DISTINCT "PRODUCT_ID") > 5 ORDER BY 1
"""
HEADS = """
    SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email
    FROM sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS" d
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = d."MANAGER_ID"
    ORDER BY "EMPLOYEE_ID"
"""
LEAD_TIMES = 'SELECT "LEAD_TIME_DAYS" FROM sf_data."SALES_DW__PUBLIC__SUPPLIERS" ORDER BY 1'


def prepare(scene):
    random, year = scene.random, scene.today.year - 1
    suppliers = scene.query(SUPPLIERS, [year])
    supplier, other = (suppliers[(scene.variant + n) % len(suppliers)] for n in (0, 1))
    chief, *others = random.sample(scene.query(HEADS), 4)
    days = random.sample([6, 7, 8, 9, 13, 14, 15], 2)
    ours = [chief["email"], others[0]["email"], others[1]["email"]]
    for party, day, staff in zip(
        (supplier, other), days, (ours, [chief["email"], others[2]["email"]]), strict=True
    ):
        start = scene.now.replace(hour=18) + timedelta(day)
        scene.add_event(
            scene.text("Supplier talks", "Переговоры с поставщиком"),
            start,
            start + timedelta(hours=1),
            attendees=[scene.owner, *staff, party["email"]],
        )

    terms = {
        "quick": random.randint(75, 90),
        "lead": random.choice(scene.query(LEAD_TIMES))["LEAD_TIME_DAYS"],
        "slow": random.randint(55, 70),
    }
    scene.add_mail(
        chief,
        scene.text("Supplier claims", "Претензии поставщикам"),
        f"{scene.text(*TERMS).format(*terms.values())}\n\n{chief['name']}",
        date=scene.now - timedelta(5),
    )
    day = scene.today + timedelta(days[0])
    scene.values.update(terms, day=day, year=year, supplier=supplier["id"], ours=ours)
