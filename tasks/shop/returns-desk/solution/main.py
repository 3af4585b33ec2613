import re
from datetime import date

WORDS = {
    "en": ("Shop refunds", "Refunded", "Declined"),
    "ru": ("Возвраты магазина", "Возвращено", "Отказано"),
}


async def solve(episode):
    await settle(episode, await read_corrections(episode.call))


async def read_corrections(call):
    """The returns that the stockroom's mails call defective, whatever its log says."""
    defective = set()
    for found in (await call("emails", "search_emails", query="RMA-")).json()["emails"]:
        body = (await call("emails", "read_email", email_id=found["id"])).json()["body"]
        if "defective" in body:
            defective.update(re.findall(r"RMA-\d+", body))
    return defective


async def settle(episode, defective):
    """Refunds or declines each return of the log, and mails the accountant."""
    call, (subject, refunded, refused) = episode.call, WORDS[episode.lang]
    policy = await call("word", "get_document_text", filename="Returns_policy.docx")
    usual_days, defect_days = map(int, re.findall(r"\d+", policy.text)[:2])
    log = await call("excel", "read_data_from_excel", filepath="Returns.xlsx", sheet_name="Returns")

    total, declined = 0, []
    for name, number, sku, units, logged, received in log.json()["rows"][1:]:
        order = (await call("insales", "woo_orders_get", orderId=number)).json()
        if any(refund["reason"] == name for refund in order["refunds"]):
            continue
        condition = "defective" if name in defective else logged
        age = date.fromisoformat(received[:10]) - date.fromisoformat(order["date_completed"][:10])
        if age.days > (defect_days if condition == "defective" else usual_days):
            declined.append(name)
            continue
        [line] = [line for line in order["line_items"] if line["sku"] == sku]
        refund = await call(
            "insales",
            "woo_orders_refunds_create",
            orderId=number,
            reason=name,
            lineItems=[{"id": line["id"], "quantity": units}],
            refundPayment=order["payment_method"] in ("card", "sbp"),
        )
        total += refund.json()["amount"]
        if condition == "sealed":
            key = line["product_id"]
            product = (await call("insales", "woo_products_get", productId=key)).json()
            change = {"stock_quantity": product["stock_quantity"] + units}
            await call("insales", "woo_products_update", productId=key, productData=change)

    body = f"{refunded}: {total:.2f}\n{refused}: {', '.join(declined)}"
    await call("emails", "send_email", to=episode.values["accountant"], subject=subject, body=body)
