import re
from functools import partial

from pytest_cowork import Desk

WORDS = (
    ("Product recall", "Recall claim", "Units", "Amount"),
    ("Отзыв товара", "Претензия по отозванному товару", "Количество", "Сумма"),
)
COST = "SELECT UNIT_COST FROM SALES_DW.PUBLIC.PRODUCTS WHERE PRODUCT_ID = '{}'"


async def solve(episode):
    desk = Desk(episode)
    shop, (topic, subject, units, amount) = partial(desk.call, "insales"), desk.text(*WORDS)
    [notice] = await desk.mails(topic)
    sku, since = re.findall(r"PRD-\d+|\d{4}-\d\d-\d\d", notice["body"])
    key = (await shop("woo_products_list", sku=sku))["products"][0]["id"]

    unsent = await shop("woo_orders_list", product=key, status=["pending", "on-hold", "processing"])
    cancelled = [{"id": order["id"], "status": "cancelled"} for order in unsent["orders"]]
    await shop("woo_orders_batch_update", update=cancelled)
    stock = (await shop("woo_products_get", productId=key))["stock_quantity"]
    withdrawn = {"status": "draft", "stock_quantity": 0}
    await shop("woo_products_update", productId=key, productData=withdrawn)

    batch = {"product": key, "status": ["completed"], "dateAfter": since, "perPage": 100}
    await compensate(desk, sku, (await shop("woo_orders_list", **batch))["orders"])
    [product] = await desk.select(COST.format(sku))
    body = {units: stock, amount: f"{stock * product['UNIT_COST']:.2f}"}
    await desk.send(notice["from"], subject, body)


async def compensate(desk, sku, orders):
    """Gives each buyer of these orders a coupon, and lists them all."""
    buyers = {}
    for order in sorted(orders, key=lambda order: order["id"]):
        email = order["billing"]["email"]
        row = buyers.setdefault(
            email, {"Email": email, "Units": 0, "Coupon": f"RECALL-{order['id']}"}
        )
        row["Units"] += sum(line["quantity"] for line in order["line_items"] if line["sku"] == sku)
    for email, units, code in map(dict.values, buyers.values()):
        coupon = {"code": code, "discount_type": "fixed_cart", "email_restrictions": [email]}
        coupon |= {"amount": str(units * desk.values["rate"]), "usage_limit": 1}
        coupon["date_expires"] = desk.values["expires"]
        await desk.call("insales", "woo_coupons_create", couponData=coupon)
    await desk.write_workbook("Recall.xlsx", {"Buyers": buyers.values()})
