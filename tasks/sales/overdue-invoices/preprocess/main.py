from datetime import timedelta

REGIONS = """
    SELECT "REGION" AS name FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    GROUP BY 1 ORDER BY count(*) DESC, min("CUSTOMER_ID") LIMIT 5
"""
LATE = """
    SELECT "INVOICE_ID" AS invoice, "CUSTOMER_ID" AS customer, "CUSTOMER_NAME" AS name
    FROM sf_data."SALES_DW__PUBLIC__INVOICES"
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "REGION" = %s AND "STATUS" <> 'paid' AND "DUE_DATE" < %s ORDER BY 1
"""
STAFF = """
    SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "DEPARTMENT" = %s AND "STATUS" = 'active' ORDER BY "EMPLOYEE_ID"
"""


def prepare(scene):
    region = scene.random.choice(scene.query(REGIONS))["name"]
    days = scene.random.choice([20, 30, 45, 60])
    lawyer = scene.random.choice(scene.query(STAFF, [scene.text("Legal", "Юридическая служба")]))
    controller = scene.random.choice(scene.query(STAFF, [scene.text("Finance", "Финансы")]))

    late = scene.query(LATE, [region, scene.today - timedelta(days)])
    scene.random.shuffle(late)
    plans = dict(list({row["customer"]: row["name"] for row in late}.items())[:2])
    disputed = sorted([row["invoice"] for row in late if row["customer"] not in plans][:3])

    scene.write("payment_plans.csv", scene.csv([("Customer ID", "Customer"), *plans.items()]))
    opening = scene.text(
        "Hello,\n\nThese invoices are with us until the claims are settled:",
        "Добрый день!\n\nПо этим счетам идёт претензионная работа:",
    )
    scene.add_mail(
        f"{lawyer['name']} <{lawyer['email']}>",
        scene.text("Disputed invoices", "Спорные счета"),
        "\n".join([opening, *disputed, "", lawyer["name"]]),
        date=scene.now - timedelta(days=5),
        read=True,
    )
    scene.values.update(region=region, days=days, lawyer=lawyer["name"])
    scene.values.update(controller=controller["email"], plans=list(plans), disputed=disputed)
