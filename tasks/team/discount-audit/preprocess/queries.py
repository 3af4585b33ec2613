REGIONS = """
    SELECT "REGION" AS name FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    GROUP BY 1 ORDER BY count(*), min("CUSTOMER_ID") LIMIT 3
"""
# Customers with large orders at the top discount of their segment, which always needs approval.
GENEROUS = """
    SELECT "CUSTOMER_ID" AS id, "CUSTOMER_NAME" AS name, max("DISCOUNT" * 100)::int AS percent,
           min("ORDER_DATE") AS first
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "REGION" = %(region)s AND "ORDER_DATE" BETWEEN %(first)s AND %(last)s
      AND o."STATUS" <> 'cancelled' AND "TOTAL_AMOUNT" > 100000
      AND ("SEGMENT", "DISCOUNT") IN (('enterprise', 0.1), ('reseller', 0.15), ('smb', 0.05))
    GROUP BY 1, 2 ORDER BY count(DISTINCT "ORDER_DATE") DESC, 1
"""
# What an audit of 35 days found under the 2024 limits, outside the customers with an approval.
EARLIER = """
    SELECT count(*) AS "Orders",
           round(coalesce(sum("QUANTITY" * "UNIT_PRICE" * ("DISCOUNT" - most)), 0), 2) AS "Excess"
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    JOIN (VALUES ('enterprise', 0.07), ('reseller', 0.12), ('government', 0.02), ('smb', 0.03))
         AS limits ("SEGMENT", most) USING ("SEGMENT")
    WHERE "REGION" = %(region)s AND "ORDER_DATE" - %(first)s BETWEEN 0 AND 34
      AND o."STATUS" <> 'cancelled' AND "DISCOUNT" > most AND "CUSTOMER_ID" <> ALL (%(noted)s)
"""
