from pytest_cowork import Document, Mail, Reply, Rows

SPLIT = """
    SELECT refunded AS "Refunded", total - accepted AS "Contested", accepted AS "Accepted"
    FROM wc.orders o,
         LATERAL (SELECT coalesce(sum(amount), 0.00) AS refunded
                  FROM wc.refunds WHERE order_id = o.id) r,
         LATERAL (SELECT CASE WHEN %(notified)s < date '2026-03-01' THEN 1000 ELSE %(limit)s END
                  AS small) s,
         LATERAL (SELECT CASE WHEN %(signed)s AND total - refunded > small THEN 0.00
                              ELSE total - refunded END AS accepted) a
    WHERE o.id = %(id)s AND cowork.now()::date - %(notified)s <= %(days)s
"""


def expect(scene):
    text, values, table, late = scene.text, scene.values, [], []
    for dispute in values["disputes"]:
        if split := scene.query(SPLIT, values | dispute):
            signed = dispute["day"] if dispute["signed"] else None
            table.append(
                {"Case": dispute["case"], "Order": dispute["id"], "Signed": signed} | split[0]
            )
        else:
            late.append(dispute["case"])
    refunds = [
        {"order_id": row["Order"], "amount": row["Accepted"], "reason": row["Case"]}
        | {"refunded_payment": False}
        for row in table
        if row["Accepted"]
    ]
    # What is accepted is all that was left of the order, so the shop closes it.
    closed = [{"id": refund["order_id"], "status": "refunded"} for refund in refunds]
    return [
        Rows("wc.refunds", inserted=refunds, key="order_id"),
        Rows("wc.orders", updated=closed),
        Document("Response.docx", table=table, key="Case", never=late),
        Mail(
            to=values["bank"],
            subject=text("Dispute response", "Ответ по спорам"),
            states={text("Contested", "Опротестовано"): sum(row["Contested"] for row in table)},
            never=late,
            attachments="Response.docx",
        ),
        Reply(states={text("Not answered", "Без ответа"): late}),
    ]
