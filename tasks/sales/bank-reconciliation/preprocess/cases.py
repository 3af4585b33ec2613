INVOICES = """
    SELECT "INVOICE_ID" AS invoice, "CUSTOMER_NAME" AS payer, "STATUS" AS status,
           "CONTACT_NAME" || ' <' || "CONTACT_EMAIL" || '>' AS contact, i."AMOUNT" AS full,
           i."AMOUNT" - "PAID_AMOUNT" AS owed, p."PAYMENT_DATE" AS day, p."AMOUNT" AS booked,
           count(*) OVER (PARTITION BY "CUSTOMER_ID", i."AMOUNT" - "PAID_AMOUNT") AS equals,
           lag("INVOICE_ID") OVER (PARTITION BY "CUSTOMER_ID", "STATUS"
                                   ORDER BY i."AMOUNT" DESC, "INVOICE_ID") AS larger
    FROM sf_data."SALES_DW__PUBLIC__INVOICES" i
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    LEFT JOIN (SELECT * FROM sf_data."SALES_DW__PUBLIC__PAYMENTS"
               WHERE "PAYMENT_DATE" >= %(first)s) p USING ("INVOICE_ID")
    WHERE "INVOICE_DATE" < %(first)s
      AND (p."METHOD" = 'bank_transfer' OR p."METHOD" IS NULL AND "STATUS" <> 'paid')
    ORDER BY 1, day
"""


def receipts(scene, first, last):
    """A line for each case of the rules, and the one of them that quotes the wrong invoice."""
    pool = scene.query(INVOICES, {"first": first})
    scene.random.shuffle(pool)

    def draw(status, fits=lambda row: not row["day"]):
        """A line that pays an invoice off. No customer is drawn twice."""
        row = next(row for row in pool if row["status"] == status and fits(row))
        pool[:] = [other for other in pool if other["payer"] != row["payer"]]
        day = row["day"] or scene.random.choice([first, last])
        return row | {"day": day, "amount": row["booked"] or row["owed"], "quoted": row["invoice"]}

    booked = [draw(status, lambda row: row["day"]) for status in ("partial", "paid", "paid")]
    rest, excess = draw("partial"), draw("partial")
    mistaken = draw("unpaid", lambda row: row["larger"])
    mistaken["quoted"] = mistaken["larger"]
    unnamed = draw("unpaid", lambda row: row["equals"] == 1)
    twice, part, foreign, stranger, unknown, advance = (draw("unpaid") for _ in range(6))
    missing = f"{unknown['invoice'][:-3]}9{unknown['invoice'][-2:]}"
    return [
        *booked,
        *(draw("unpaid") for _ in range(scene.random.randint(1, 3))),
        rest,
        mistaken,
        twice | {"day": first},
        twice | {"day": last},
        part | {"amount": part["owed"] // 200 * 100},
        excess | {"amount": excess["full"]},
        foreign | {"payer": stranger["payer"]},
        unknown | {"invoice": missing, "quoted": missing, "amount": unknown["owed"] + 137},
        unnamed | {"invoice": None, "quoted": None},
        advance | {"invoice": None, "quoted": None, "amount": advance["owed"] // 3},
    ], mistaken
