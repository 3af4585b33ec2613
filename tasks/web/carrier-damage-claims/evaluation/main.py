from hashlib import md5

from pytest_cowork import Mail, Rows

AMOUNT = """
    SELECT least(round("TOTAL_AMOUNT" / "QUANTITY" * %(units)s, 2), %(declared)s)::numeric(12, 2)
    FROM sf_data."SALES_DW__PUBLIC__ORDERS"
    WHERE "ORDER_ID" = %(order)s AND NOT %(claimed)s AND "DELIVERED_DATE" + 14 >= cowork.now()::date
"""


def expect(scene):
    claims = [
        {"waybill": damage["waybill"], "amount": row["least"], "report": damage["report"]}
        for damage in scene.values["damaged"]
        for row in scene.query(AMOUNT, damage)
    ]
    numbers = [f"CL-{int(md5(claim['waybill'].encode()).hexdigest()[:5], 16)}" for claim in claims]
    return [
        Rows("public.claims", inserted=claims, key="waybill"),
        Mail(
            to=scene.values["accountant"],
            subject=scene.text("Carrier claims filed", "Претензии перевозчику поданы"),
            states={
                scene.text("Claims", "Претензии"): numbers,
                scene.text("Total", "Итого"): sum(claim["amount"] for claim in claims),
            },
        ),
    ]
