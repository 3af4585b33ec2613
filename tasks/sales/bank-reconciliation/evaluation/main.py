from collections import Counter

from pytest_cowork import Mail, Rows, Sheet

INVOICES = "sf_data.SALES_DW__PUBLIC__INVOICES"
PAYMENTS = "sf_data.SALES_DW__PUBLIC__PAYMENTS"
MATCHES = """
    SELECT "INVOICE_ID" AS id, "CUSTOMER_NAME" AS customer, i."AMOUNT" AS amount,
           "PAID_AMOUNT" AS paid, count("PAYMENT_ID") AS payments,
           bool_or("PAYMENT_DATE" = %(day)s AND p."AMOUNT" = %(amount)s) AS booked
    FROM sf_data."SALES_DW__PUBLIC__INVOICES" i
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    LEFT JOIN sf_data."SALES_DW__PUBLIC__PAYMENTS" p USING ("INVOICE_ID")
    WHERE coalesce("INVOICE_ID" = %(invoice)s,
                   "CUSTOMER_NAME" = %(payer)s AND i."AMOUNT" - "PAID_AMOUNT" = %(amount)s)
    GROUP BY 1, 2, 3, 4
"""


def expect(scene):
    payments, invoices, exceptions, added, earlier = [], {}, [], Counter(), 0
    for line in scene.values["lines"]:
        matches, amount = scene.query(MATCHES, line), line["amount"]
        row = {"Document": line["document"], "Payer": line["payer"], "Amount": amount}
        if not matches:
            exceptions.append(row | {"Reason": "no_invoice"})
            continue
        [invoice] = matches
        code = invoice["id"]
        paid = invoices.get(code, {}).get("PAID_AMOUNT", invoice["paid"]) + amount
        if invoice["customer"] != line["payer"]:
            exceptions.append(row | {"Reason": "wrong_payer"})
        elif invoice["booked"]:
            earlier += amount
        elif paid > invoice["amount"]:
            exceptions.append(row | {"Reason": "overpayment"})
        else:
            added[code] += 1
            status = "paid" if paid == invoice["amount"] else "partial"
            invoices[code] = {"INVOICE_ID": code, "PAID_AMOUNT": paid, "STATUS": status}
            payments.append(
                {
                    "PAYMENT_ID": f"PAY{code[3:]}-{invoice['payments'] + added[code]}",
                    "INVOICE_ID": code,
                    "PAYMENT_DATE": line["day"],
                    "AMOUNT": amount,
                    "METHOD": "bank_transfer",
                }
            )
    totals = {
        scene.text("Booked now", "Проведено сейчас"): sum(row["AMOUNT"] for row in payments),
        scene.text("Booked earlier", "Проведено ранее"): earlier,
        scene.text("Not booked", "Не проведено"): sum(row["Amount"] for row in exceptions),
    }
    return [
        Rows(PAYMENTS, inserted=payments),
        Rows(INVOICES, updated=invoices.values()),
        Sheet("Exceptions.xlsx", "Exceptions", exceptions, key="Document"),
        Mail(
            to=scene.values["accountant_email"],
            subject=scene.text("Statement reconciled", "Выписка разнесена"),
            states=totals,
            attachments=["Exceptions.xlsx"],
        ),
    ]
