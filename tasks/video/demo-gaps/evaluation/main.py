from datetime import datetime, time, timedelta

from pytest_cowork import Event, Rounded, Sheet

BEST_SELLERS = """
    SELECT "PRODUCT_ID" AS id, sum("TOTAL_AMOUNT") AS revenue
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS" p
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" o USING ("PRODUCT_ID")
    WHERE "CATEGORY" IN (%(first_category)s, %(second_category)s) AND o."STATUS" <> 'cancelled'
      AND "ORDER_DATE" BETWEEN %(since)s AND '2026-02-28'
      AND p."STATUS" = 'active' AND "STOCK_QUANTITY" > 0
      AND NOT EXISTS (SELECT FROM youtube.videos v JOIN youtube.channels USING (channel_id)
                      WHERE custom_url = '@ladogaoffice'
                        AND strpos(v.description, "PRODUCT_ID") > 0)
    GROUP BY 1 ORDER BY 2 DESC, 1
"""


def expect(scene):
    values, rows, shoots = scene.values, [], []
    for day, product in zip(values["days"], scene.query(BEST_SELLERS, values), strict=False):
        revenue = Rounded(product["revenue"], 2)
        rows.append({"Date": day, "Product ID": product["id"], "Revenue": revenue})
        title = f"{scene.text('Demo shoot', 'Съёмка обзора')}: {product['id']}"
        start = datetime.combine(day, time(10), scene.now.tzinfo)
        end = start + timedelta(hours=3)
        shoots.append(Event(summary=title, start=start, end=end, attendees=[values["presenter"]]))
    return [Sheet("Filming.xlsx", "Plan", rows, key="Date", order_by="Date"), *shoots]
