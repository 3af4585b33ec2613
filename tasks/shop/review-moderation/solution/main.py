import re
from datetime import date

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    windows, rows, withdrawn = await versions(desk), [], []
    held = await desk.call("insales", "woo_products_reviews_list", status="hold", perPage=100)
    for review in held["reviews"]:
        key, day = review["product_id"], date.fromisoformat(review["date_created"][:10])
        sku = (await desk.call("insales", "woo_products_get", productId=key))["sku"]
        window = windows[max(since for since in windows if since <= str(day))]
        if re.search(r"\+7 \d|www\.", review["review"]):
            verdict = "contacts"
        elif not any(0 <= (day - done).days <= window for done in await purchases(desk, review)):
            verdict = "stranger"
        elif re.search("smoke|spark|дым|искр", review["review"]):
            verdict, draft = "safety", {"status": "draft"}
            await desk.call("insales", "woo_products_update", productId=key, productData=draft)
            withdrawn.append(sku)
        else:
            verdict = "publish"
        rows.append({"Review": review["id"], "SKU": sku, "Verdict": verdict})

    await desk.write_workbook("Moderation.xlsx", {"Verdicts": rows})
    subject = desk.text("Reviews moderated", "Отзывы проверены")
    body = {desk.text("Withdrawn", "Снято с продажи"): withdrawn}
    await desk.send(desk.values["editor"], subject, body, attachments="Moderation.xlsx")


async def versions(desk):
    """How many days a buyer stays recent, by the day on which each version took effect."""
    found = await desk.call("teamly", "search_pages", query=desk.text("Moderating", "Модерация"))
    windows = {}
    for page in found["pages"]:
        body = (await desk.call("teamly", "get_page", page_id=page["id"]))["body"]
        since, days = re.findall(r"\d[\d-]+", body)
        windows[since] = int(days)
    return windows


async def purchases(desk, review):
    """The days on which the author's orders with the product were completed."""
    email = review["reviewer_email"]
    wanted = {"search": email, "product": review["product_id"], "status": ["completed"]}
    orders = (await desk.call("insales", "woo_orders_list", **wanted, perPage=100))["orders"]
    own = [order for order in orders if order["billing"]["email"] == email]
    return [date.fromisoformat(order["date_completed"][:10]) for order in own]
