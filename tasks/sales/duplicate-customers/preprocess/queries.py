REGIONS = """
    SELECT "REGION" AS name FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    GROUP BY 1 ORDER BY count(*), min("CUSTOMER_ID") LIMIT 4
"""
CUSTOMERS = """
    SELECT * FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" WHERE "REGION" = %s ORDER BY 1
"""
# The months in which a customer who was with us before 2025 placed an order that led to a ticket.
MONTHS = """
    SELECT o."CUSTOMER_ID" AS id, array_agg(DISTINCT date_trunc('month', "ORDER_DATE")::date) AS all
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
    JOIN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" USING ("ORDER_ID")
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" c ON c."CUSTOMER_ID" = o."CUSTOMER_ID"
    WHERE "REGION" = %s AND "ORDER_DATE" >= '2025-01-01' AND "SIGNUP_DATE" < '2025-01-01'
      AND "SEGMENT" = 'smb' AND o."STATUS" <> 'cancelled' GROUP BY 1 ORDER BY 1
"""
# Moves a month's orders, with their invoices, tickets and value, from one record to another.
SPLIT = """
    WITH orders AS (
        UPDATE sf_data."SALES_DW__PUBLIC__ORDERS" SET "CUSTOMER_ID" = %(new)s
        WHERE "CUSTOMER_ID" = %(old)s AND date_trunc('month', "ORDER_DATE")::date = %(month)s
        RETURNING *
    ), invoices AS (
        UPDATE sf_data."SALES_DW__PUBLIC__INVOICES" SET "CUSTOMER_ID" = %(new)s
        WHERE "ORDER_ID" IN (SELECT "ORDER_ID" FROM orders)
    ), tickets AS (
        UPDATE sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" SET "CUSTOMER_ID" = %(new)s
        WHERE "ORDER_ID" IN (SELECT "ORDER_ID" FROM orders)
    )
    UPDATE sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    SET "LIFETIME_VALUE" = "LIFETIME_VALUE" + CASE "CUSTOMER_ID" WHEN %(new)s THEN 1 ELSE -1 END
        * (SELECT sum("TOTAL_AMOUNT") FROM orders WHERE "STATUS" <> 'cancelled')
    WHERE "CUSTOMER_ID" IN (%(old)s, %(new)s)
"""
