from hashlib import md5

from pytest_cowork import Mail, Rows

SALES = """
    SELECT round(sum("TOTAL_AMOUNT") / 1000)::int AS line_1,
           round(sum("TOTAL_AMOUNT" * ("SEGMENT" = 'government')::int) / 1000)::int AS line_2
    FROM sf_data."SALES_DW__PUBLIC__ORDERS"
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "REGION" = %(region)s AND "STATUS" <> 'cancelled'
      AND to_char("{basis}", 'YYYY-MM') = '2026-02'
"""


def expect(scene):
    text, values = scene.text, scene.values
    [sales] = scene.query(SALES.format(basis=values["basis"]), values)
    used = {
        line: sum(meter[-1] - meter[-2] for meter in values["meters"] if kind in meter[2])
        for line, kind in (("line_1", "electricity"), ("line_2", "water"))
    }
    filings = [{"section": 2} | sales, {"section": 3} | used]
    digests = (md5(str(sum(filing.values())).encode()).hexdigest() for filing in filings)
    receipts = [values["receipt"], *(f"RS-{int(digest[:5], 16)}" for digest in digests)]
    return [
        Rows("public.filings", inserted=filings, key="section"),
        Mail(
            to=values["accountant"],
            subject=text("Statistics return filed", "Статистический отчёт сдан"),
            states={text("Receipts", "Квитанции"): receipts},
        ),
    ]
