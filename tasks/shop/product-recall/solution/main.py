import re

WORDS = {
    "en": ("Product recall", "Recall claim", "Units", "Amount"),
    "ru": ("Отзыв товара", "Претензия по отозванному товару", "Количество", "Сумма"),
}


async def solve(episode):
    call, (topic, subject, units_label, amount_label) = episode.call, WORDS[episode.lang]

    async def shop(tool, **arguments):
        return (await call("insales", f"woo_{tool}", **arguments)).json()

    [found] = (await call("emails", "search_emails", query=topic)).json()["emails"]
    notice = (await call("emails", "read_email", email_id=found["id"])).json()
    sku, since = re.findall(r"PRD-\d+|\d{4}-\d\d-\d\d", notice["body"])
    key = (await shop("products_list", sku=sku))["products"][0]["id"]

    unsent = await shop("orders_list", product=key, status=["pending", "on-hold", "processing"])
    cancelled = [{"id": order["id"], "status": "cancelled"} for order in unsent["orders"]]
    await shop("orders_batch_update", update=cancelled)
    stock = (await shop("products_get", productId=key))["stock_quantity"]
    await shop(
        "products_update", productId=key, productData={"status": "draft", "stock_quantity": 0}
    )

    buyers = {}
    sold = await shop(
        "orders_list", product=key, status=["completed"], dateAfter=since, perPage=100
    )
    for order in reversed(sold["orders"]):
        email = order["billing"]["email"]
        row = buyers.setdefault(email, [email, 0, f"RECALL-{order['id']}"])
        row[1] += sum(line["quantity"] for line in order["line_items"] if line["sku"] == sku)
    for email, units, code in buyers.values():
        coupon = {"code": code, "discount_type": "fixed_cart", "email_restrictions": [email]}
        coupon |= {"amount": str(units * int(episode.values["rate"])), "usage_limit": 1}
        coupon["date_expires"] = str(episode.values["expires"])
        await shop("coupons_create", couponData=coupon)
    rows = [["Email", "Units", "Coupon"], *buyers.values()]
    await call("excel", "create_workbook", filepath="Recall.xlsx")
    await call(
        "excel", "write_data_to_excel", filepath="Recall.xlsx", sheet_name="Buyers", data=rows
    )

    query = f"SELECT UNIT_COST FROM SALES_DW.PUBLIC.PRODUCTS WHERE PRODUCT_ID = '{sku}'"
    [product] = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    body = f"{units_label}: {stock}\n{amount_label}: {stock * product['UNIT_COST']:.2f}"
    await call("emails", "send_email", to=notice["from"], subject=subject, body=body)
