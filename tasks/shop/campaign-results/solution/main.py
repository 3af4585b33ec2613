from collections import Counter
from datetime import date, timedelta

from pytest_cowork import Desk

TITLES = (
    ("Orders by week", "Best sellers", "What it cost", "Campaign review"),
    ("Заказы по неделям", "Лидеры продаж", "Затраты на акцию", "Разбор акции"),
)
LABELS = (
    ("Revenue", "Discounts", "Advertising", "Cost per order"),
    ("Выручка", "Скидки", "Реклама", "Затраты на заказ"),
)


async def solve(episode):
    desk = Desk(episode)
    code, day = desk.values["code"], desk.values["day"]
    wanted = {"search": code, "status": ["completed"], "perPage": 100}
    orders = (await desk.call("insales", "woo_orders_list", **wanted))["orders"]
    weeks, units = Counter(), Counter()
    for order in orders:
        placed = date.fromisoformat(order["date_created"][:10])
        weeks[placed - timedelta(days=placed.weekday())] += 1
        units.update({line["sku"]: line["quantity"] for line in order["line_items"]})
    best = sorted(units.items(), key=lambda pair: (-pair[1], pair[0]))[:5]

    bills = await desk.read_table("Advertising.xlsx", "Bills")
    ads = sum(b["Amount"] for b in bills if (b["Campaign"], b["Status"]) == (code, "paid"))
    discounts = sum(line["discount"] for order in orders for line in order["coupon_lines"])
    sums = (
        sum(order["total"] for order in orders),
        discounts,
        ads,
        (discounts + ads) / len(orders),
    )
    lines = [f"{label}: {n:.2f}" for label, n in zip(desk.text(*LABELS), sums, strict=True)]

    by_week, sellers, costs, review = desk.text(*TITLES)
    slides = [
        {"title": by_week, "chart": [{"Week": w, "Orders": n} for w, n in sorted(weeks.items())]},
        {"title": sellers, "table": [{"SKU": sku, "Units": n} for sku, n in best]},
        {"title": costs, "text": lines},
    ]
    await desk.write_deck("Campaign.pptx", slides)
    [meeting] = [event for event in await desk.events(day, day) if event["summary"] == review]
    await desk.call("google_calendar", "update_event", eventId=meeting["id"], description=lines[-1])
