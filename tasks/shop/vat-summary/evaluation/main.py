from pytest_cowork import Document, Mail, Sheet

STRADDLING = """
    FROM wc.orders o, wc.tax_rates r, round(total * rate / (100 + rate), 2) due
    WHERE country = 'RU' AND class = 'standard' AND status = 'completed'
      AND to_char(date_created, 'YYYY-MM') = '2025-12' AND date_completed >= '2026-01-01'
"""
ORDERS = f"""
    SELECT o.id AS "Order", date_completed::date AS "Completed", total AS "Total",
           total_tax AS "VAT charged", due AS "VAT due", due - total_tax AS "Extra"
    {STRADDLING} ORDER BY 1
"""
METHODS = f"""
    SELECT payment_method AS "Method", count(*) AS "Orders", sum(due - total_tax) AS "Extra"
    {STRADDLING} GROUP BY 1 ORDER BY 1
"""


def expect(scene):
    orders = scene.query(ORDERS)
    extra = {scene.text("Extra VAT", "НДС к доплате"): sum(order["Extra"] for order in orders)}
    return [
        Sheet("VAT.xlsx", "Orders", orders, key="Order"),
        Document("VAT_memo.docx", table=scene.query(METHODS), key="Method", states=extra),
        Mail(
            to=scene.values["accountant"],
            subject=scene.text("VAT on December orders", "НДС по декабрьским заказам"),
            attachments=["VAT.xlsx", "VAT_memo.docx"],
        ),
    ]
