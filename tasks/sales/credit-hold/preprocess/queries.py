# Customers with orders to ship: one such order, the exposure, and the worst delay in days.
WAITING = """
    SELECT "CUSTOMER_ID" AS id, "CUSTOMER_NAME" AS name, "CREDIT_LIMIT" IS NOT NULL AS limited,
           first, orders, owed, owed + ordered AS exposure, late
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    JOIN (SELECT "CUSTOMER_ID", min("ORDER_ID") AS first, count(*) AS orders,
                 sum("TOTAL_AMOUNT") AS ordered
          FROM sf_data."SALES_DW__PUBLIC__ORDERS" WHERE "STATUS" = 'processing' GROUP BY 1) o
         USING ("CUSTOMER_ID")
    JOIN (SELECT "CUSTOMER_ID", sum("AMOUNT" - "PAID_AMOUNT") AS owed,
                 cowork.now()::date - min("DUE_DATE") AS late
          FROM sf_data."SALES_DW__PUBLIC__INVOICES" WHERE "STATUS" <> 'paid' GROUP BY 1) i
         USING ("CUSTOMER_ID")
    WHERE owed + ordered > 1000000 ORDER BY 1
"""
SET_LIMIT = """
    UPDATE sf_data."SALES_DW__PUBLIC__CUSTOMERS" SET "CREDIT_LIMIT" = %s WHERE "CUSTOMER_ID" = %s
"""
PAY_PART = """
    WITH invoice AS (
        UPDATE sf_data."SALES_DW__PUBLIC__INVOICES"
        SET "PAID_AMOUNT" = %(sum)s, "STATUS" = 'partial'
        WHERE "INVOICE_ID" = (
            SELECT min("INVOICE_ID") FROM sf_data."SALES_DW__PUBLIC__INVOICES"
            WHERE "CUSTOMER_ID" = %(id)s AND "STATUS" = 'unpaid' AND "AMOUNT" > 50000)
        RETURNING "INVOICE_ID" AS id)
    INSERT INTO sf_data."SALES_DW__PUBLIC__PAYMENTS"
    SELECT replace(id, 'INV', 'PAY') || '-1', id, '2026-03-06', %(sum)s, 'bank_transfer'
    FROM invoice
"""
