import re
from datetime import date

from pytest_cowork import Desk

WORDS = (("Shop refunds", "Refunded", "Declined"), ("Возвраты магазина", "Возвращено", "Отказано"))


async def solve(episode):
    desk = Desk(episode)
    mails = [mail["body"] for mail in await desk.mails("RMA-") if "defective" in mail["body"]]
    await settle(desk, defective=re.findall(r"RMA-\d+", " ".join(mails)))


async def settle(desk, defective):
    """Refunds or declines each return of the log, and mails the accountant."""
    policy = await desk.read("Returns_policy.docx")
    usual_days, defect_days = map(int, re.findall(r"\d+", policy)[:2])
    _, *log = await desk.read_cells("Returns.xlsx", "Returns")

    total, declined = 0, []
    for name, number, sku, units, logged, received in log:
        order = await desk.call("insales", "woo_orders_get", orderId=number)
        if any(refund["reason"] == name for refund in order["refunds"]):
            continue
        condition = "defective" if name in defective else logged
        age = date.fromisoformat(received[:10]) - date.fromisoformat(order["date_completed"][:10])
        if age.days > (defect_days if condition == "defective" else usual_days):
            declined.append(name)
            continue
        [line] = [line for line in order["line_items"] if line["sku"] == sku]
        refund = {"orderId": number, "reason": name}
        refund["lineItems"] = [{"id": line["id"], "quantity": units}]
        refund["refundPayment"] = order["payment_method"] in ("card", "sbp")
        total += (await desk.call("insales", "woo_orders_refunds_create", **refund))["amount"]
        if condition == "sealed":
            key = line["product_id"]
            product = await desk.call("insales", "woo_products_get", productId=key)
            change = {"stock_quantity": product["stock_quantity"] + units}
            await desk.call("insales", "woo_products_update", productId=key, productData=change)

    subject, refunded, refused = desk.text(*WORDS)
    body = {refunded: f"{total:.2f}", refused: declined}
    await desk.send(desk.values["accountant"], subject, body)
