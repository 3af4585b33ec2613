from datetime import datetime, time

from pytest_cowork import Mail, Rows, Sheet

LINES = """
    FROM wc.orders, jsonb_to_recordset(line_items) l(product_id int, quantity int)
    WHERE product_id = %(product)s
"""
OPEN = f"SELECT id, status, quantity {LINES} AND status IN ('pending', 'on-hold', 'processing')"
BUYERS = f"""
    SELECT billing ->> 'email' AS "Email", sum(quantity) AS "Units",
           'RECALL-' || min(id) AS "Coupon"
    {LINES} AND status = 'completed' AND date_created::date >= %(since)s GROUP BY 1 ORDER BY 3
"""
STOCK = """
    SELECT stock_quantity, "UNIT_COST" FROM wc.products
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_ID" = sku WHERE id = %(product)s
"""
NO_CONDITIONS = {
    **dict.fromkeys(("usage_limit_per_user", "limit_usage_to_x_items")),
    **dict.fromkeys(("minimum_amount", "maximum_amount")),
    **dict.fromkeys(("individual_use", "free_shipping", "exclude_sale_items"), False),
    **{name: [] for name in ("product_ids", "excluded_product_ids", "product_categories")},
}


def expect(scene):
    values = scene.values
    orders, buyers = scene.query(f"{OPEN} ORDER BY id", values), scene.query(BUYERS, values)
    stock, cost = scene.query(STOCK, values)[0].values()
    stock += sum(order["quantity"] for order in orders if order["status"] != "pending")
    terms = NO_CONDITIONS | {"status": "publish", "discount_type": "fixed_cart"}
    terms |= {"usage_limit": 1, "usage_count": 0}
    terms["date_expires"] = datetime.combine(values["expires"], time(), scene.now.tzinfo)
    coupons = [
        {"code": row["Coupon"], "amount": row["Units"] * values["rate"]}
        | {"email_restrictions": [row["Email"]], **terms}
        for row in buyers
    ]
    withdrawn = {"status": "draft", "stock_quantity": 0, "stock_status": "outofstock"}
    return [
        Rows("wc.orders", updated=[{"id": order["id"], "status": "cancelled"} for order in orders]),
        Rows("wc.products", updated=[{"id": values["product"], **withdrawn}]),
        Rows("wc.coupons", inserted=coupons, key="code"),
        Sheet("Recall.xlsx", "Buyers", buyers, key="Email"),
        Mail(
            to=values["supplier"],
            subject=scene.text("Recall claim", "Претензия по отозванному товару"),
            states={
                scene.text("Units", "Количество"): stock,
                scene.text("Amount", "Сумма"): stock * cost,
            },
        ),
    ]
