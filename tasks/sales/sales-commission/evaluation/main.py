from pytest_cowork import Mail, Rounded, Sheet

BASE = """
    WITH money AS (
        SELECT "ORDER_ID", "PAYMENT_DATE" AS day, p."AMOUNT" AS amount
        FROM sf_data."SALES_DW__PUBLIC__PAYMENTS" p
        JOIN sf_data."SALES_DW__PUBLIC__INVOICES" USING ("INVOICE_ID")
        WHERE "PAYMENT_DATE" < '2026-02-01' OR "PAYMENT_DATE" - "DUE_DATE" <= %(grace)s
        UNION ALL
        SELECT "ORDER_ID", "DECISION_DATE", -"REFUND_AMOUNT"
        FROM sf_data."SALES_DW__PUBLIC__RETURNS" WHERE "STATUS" = 'refunded')
    SELECT CASE WHEN "ORDER_ID" = ANY (%(credited)s) THEN %(helper)s ELSE "SALES_REP_ID" END AS rep,
           to_char(day, 'FMMonth') AS month, sum(amount) AS base
    FROM money JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("ORDER_ID")
    WHERE day >= '2026-01-01' GROUP BY 1, 2 ORDER BY 1, 2
"""


def expect(scene):
    values, rows = scene.values, []
    bases = {(row["rep"], row["month"]): row["base"] for row in scene.query(BASE, values)}
    for manager in values["team"]:
        row = {"Employee ID": manager}
        for month, plan in values["plans"].items():
            base = bases.get((manager, month), 0)
            assert base >= 0, "The plan does not say what a negative base earns."
            above = max(base - plan["step"] * 10**6, 0)
            earned = ((base - above) * plan["low"] + above * plan["high"]) / 100
            row |= {f"{month} base": base, f"{month} commission": Rounded(earned, 2)}
        rows.append(row)
    subject = scene.text("Commission to pay", "Комиссионные к выплате")
    return [
        Sheet("Commission.xlsx", "Managers", rows, key="Employee ID"),
        Mail(to=values["payroll"], subject=subject, attachments="Commission.xlsx"),
    ]
