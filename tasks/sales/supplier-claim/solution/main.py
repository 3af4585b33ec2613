import re
from collections import Counter

from pytest_cowork import Desk

TITLES = (
    ("Supplier talks", "Returns by quarter", "Costliest products", "Our claim"),
    (
        "Переговоры с поставщиком",
        "Возвраты по кварталам",
        "Самые убыточные товары",
        "Наша претензия",
    ),
)
WORDS = (
    ("Supplier claims", "Slides for the talks", "Refunded in all", "Lowest we accept"),
    ("Претензии поставщикам", "Слайды к переговорам", "Всего возвращено", "Согласны минимум на"),
)
REASONS = ("damaged", "defective")


async def solve(episode):
    desk = Desk(episode)
    day, (talks, trend, worst, ask) = desk.values["day"], desk.text(*TITLES)
    thread, subject, total_label, lowest_label = desk.text(*WORDS)
    [event] = [each for each in await desk.events(day, day) if each["summary"] == talks]
    guests = [guest["email"] for guest in event["attendees"]]
    suppliers = await desk.select("SELECT * FROM SALES_DW.PUBLIC.SUPPLIERS")
    [supplier] = [row for row in suppliers if row["CONTACT_EMAIL"] in guests]
    chart, table, total = await tally(desk, supplier["SUPPLIER_ID"], desk.values["year"])

    [terms] = [mail["body"] for mail in await desk.mails(thread) if mail["subject"] == thread]
    quick, lead, slow = map(int, re.findall(r"\d+", terms))
    lowest = total * (quick if supplier["LEAD_TIME_DAYS"] <= lead else slow) / 100
    claim = {"text": [f"{total_label}: {total:.2f}"], "notes": f"{lowest_label}: {lowest:.2f}"}
    slides = [{"title": talks}, {"title": trend, "chart": chart}, {"title": worst, "table": table}]
    await desk.write_deck("Claim.pptx", [*slides, {"title": ask, **claim}])
    left_out = (event["organizer"]["email"], supplier["CONTACT_EMAIL"])
    await desk.send([g for g in guests if g not in left_out], subject, attachments="Claim.pptx")


async def tally(desk, supplier, year):
    """The supplier's faulty returns by quarter, its costliest products, and the sum refunded."""
    returns = await desk.select(f"""
        SELECT o.PRODUCT_ID, r.REASON, r.QUANTITY, r.REFUND_AMOUNT, toQuarter(r.RETURN_DATE) AS Q
        FROM SALES_DW.PUBLIC.RETURNS r JOIN SALES_DW.PUBLIC.ORDERS o ON o.ORDER_ID = r.ORDER_ID
        JOIN SALES_DW.PUBLIC.PRODUCTS p ON p.PRODUCT_ID = o.PRODUCT_ID
        WHERE p.SUPPLIER_ID = '{supplier}' AND r.REFUND_AMOUNT IS NOT NULL
          AND toYear(r.RETURN_DATE) = {year} AND r.REASON IN {REASONS}
    """)
    counts, units, kopecks = Counter(), Counter(), Counter()
    for product, reason, quantity, amount, quarter in map(dict.values, returns):
        counts[reason, quarter] += 1
        units[product] += quantity
        kopecks[product] += round(amount * 100)
    chart = [
        {"Quarter": f"{year}-Q{q}"} | {reason: counts[reason, q] for reason in REASONS}
        for q in range(1, 5)
    ]
    table = [
        {"Product ID": each, "Units": units[each], "Refunded": f"{kopecks[each] / 100:.2f}"}
        for each in sorted(kopecks, key=lambda product: (-kopecks[product], product))[:5]
    ]
    return chart, table, kopecks.total() / 100
