from datetime import timedelta

# Regions and limits that leave three debtors or more after the exceptions.
CASES = """
    SELECT "REGION", days
    FROM unnest(ARRAY[20, 30, 45, 60]) days, sf_data."SALES_DW__PUBLIC__INVOICES"
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "STATUS" = 'unpaid' AND %s - "DUE_DATE" > days
    GROUP BY 1, 2 HAVING count(DISTINCT "CUSTOMER_ID") >= 9 ORDER BY min("CUSTOMER_ID"), 2
"""
LATE = """
    SELECT "INVOICE_ID" AS invoice, "CUSTOMER_ID" AS customer, "CUSTOMER_NAME" AS name,
           "STATUS" AS status
    FROM sf_data."SALES_DW__PUBLIC__INVOICES"
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "REGION" = %s AND "STATUS" <> 'paid' AND "DUE_DATE" < %s
      AND NOT EXISTS (SELECT FROM email.messages WHERE subject || body_text ~ "INVOICE_ID")
    ORDER BY 1
"""
PAY_A_THIRD = """
    WITH part AS (
        UPDATE sf_data."SALES_DW__PUBLIC__INVOICES"
        SET "PAID_AMOUNT" = round("AMOUNT" / 3), "STATUS" = 'partial'
        WHERE "INVOICE_ID" = %s RETURNING *)
    INSERT INTO sf_data."SALES_DW__PUBLIC__PAYMENTS"
    SELECT replace("INVOICE_ID", 'INV', 'PAY') || '-1', "INVOICE_ID", %s, "PAID_AMOUNT", 'card'
    FROM part
"""
EXTEND = 'UPDATE sf_data."SALES_DW__PUBLIC__INVOICES" SET "DUE_DATE" = %s WHERE "INVOICE_ID" = %s'


def prepare(scene):
    region, days = scene.random.choice(scene.query(CASES, [scene.today])).values()
    lawyer = _old_hand(scene, ("Legal", "Юридическая служба"))
    controller = _old_hand(scene, ("Finance", "Финансы"))

    late = scene.query(LATE, [region, scene.today - timedelta(days)])
    scene.random.shuffle(late)
    plans = dict(list({row["customer"]: row["name"] for row in late}.items())[:2])
    others = [row for row in late if row["customer"] not in plans]
    # One invoice is partly paid, one is exactly `days` late, and three are disputed.
    partial = next(row["invoice"] for row in others if row["status"] == "unpaid")
    borderline, *disputed = [row["invoice"] for row in others if row["invoice"] != partial][:4]
    scene.query(PAY_A_THIRD, [partial, scene.today - timedelta(6)])
    scene.query(EXTEND, [scene.today - timedelta(days), borderline])

    scene.write("payment_plans.csv", scene.csv([("Customer ID", "Customer"), *plans.items()]))
    opening = scene.text(
        "Hello,\n\nThese invoices are with us until the claims are settled:",
        "Добрый день!\n\nПо этим счетам идёт претензионная работа:",
    )
    scene.add_mail(
        lawyer,
        scene.text("Disputed invoices", "Спорные счета"),
        "\n".join([opening, *sorted(disputed), "", lawyer["name"]]),
        date=scene.now - timedelta(days=5),
        read=True,
    )
    scene.values.update(region=region, days=days, plans=list(plans), disputed=disputed)
    scene.values.update(lawyer=lawyer["name"], controller=controller["name"])
    scene.values["address"] = controller["email"]


def _old_hand(scene, department):
    staff = scene.staff(department=department)
    return scene.random.choice([person for person in staff if person["hired"].year < 2025])
