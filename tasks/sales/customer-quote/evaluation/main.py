from datetime import timedelta

from pytest_cowork import Document, Mail

PRODUCT = """
    SELECT "STATUS" AS status, "UNIT_PRICE" AS price,
           CASE WHEN "STOCK_QUANTITY" >= %(units)s THEN 0 ELSE "LEAD_TIME_DAYS" END AS wait
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID") WHERE "PRODUCT_ID" = %(id)s
"""


def expect(scene):
    text, values, rows, gone = scene.text, scene.values, [], []
    for line in values["lines"]:
        [product] = scene.query(PRODUCT, line)
        if product["status"] == "discontinued":
            gone.append(line["id"])
            continue
        rate = max(rate for step, rate in values["rates"].items() if line["units"] >= step)
        amount = line["units"] * product["price"] * (100 - rate) / 100
        row = {"Product ID": line["id"], "Product": line["name"], "Quantity": line["units"]}
        row |= {"List price": product["price"], "Discount": rate, "Amount": amount}
        rows.append(row | {"Wait": product["wait"]})
    facts = {
        text("Total", "Итого"): sum(row["Amount"] for row in rows),
        text("Valid until", "Действует до"): scene.today + timedelta(values["days"]),
        text("No longer sold", "Снят с продажи"): gone,
    }
    subject = text("Quotation", "Коммерческое предложение")
    return [
        Document("Quote.docx", table=rows, key="Product ID", states=facts),
        Mail(to=values["contact"]["email"], subject=subject, attachments="Quote.docx"),
    ]
