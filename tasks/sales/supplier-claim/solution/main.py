import re
from collections import Counter

WORDS = {
    "en": (
        *("Supplier talks", "Supplier claims", "Slides for the talks", "Refunded in all"),
        *("Lowest we accept", "Returns by quarter", "Costliest products", "Our claim"),
    ),
    "ru": (
        *("Переговоры с поставщиком", "Претензии поставщикам", "Слайды к переговорам"),
        *("Всего возвращено", "Согласны минимум на", "Возвраты по кварталам"),
        *("Самые убыточные товары", "Наша претензия"),
    ),
}
REASONS = ["damaged", "defective"]
PLACE = {"left": 1, "top": 1.8, "width": 11, "height": 5}


async def solve(episode):
    day, year, call = episode.values["day"], episode.values["year"], episode.call
    talks, thread, subject, total_label, lowest_label, *titles = WORDS[episode.lang]

    async def select(query):
        return (await call("clickhouse", "read_query", query=query)).json()["rows"]

    hours = {"timeMin": f"{day}T00:00:00", "timeMax": f"{day}T23:59:59"}
    events = (await call("google_calendar", "list_events", **hours)).json()["events"]
    [event] = [each for each in events if each["summary"] == talks]
    guests = [guest["email"] for guest in event["attendees"]]
    suppliers = await select("SELECT * FROM SALES_DW.PUBLIC.SUPPLIERS")
    [supplier] = [row for row in suppliers if row["CONTACT_EMAIL"] in guests]
    returns = await select(f"""
        SELECT o.PRODUCT_ID, r.REASON, r.QUANTITY, r.REFUND_AMOUNT, toQuarter(r.RETURN_DATE) AS Q
        FROM SALES_DW.PUBLIC.RETURNS r JOIN SALES_DW.PUBLIC.ORDERS o ON o.ORDER_ID = r.ORDER_ID
        JOIN SALES_DW.PUBLIC.PRODUCTS p ON p.PRODUCT_ID = o.PRODUCT_ID
        WHERE p.SUPPLIER_ID = '{supplier["SUPPLIER_ID"]}' AND r.REFUND_AMOUNT IS NOT NULL
          AND toYear(r.RETURN_DATE) = {year} AND r.REASON IN {tuple(REASONS)}
    """)
    counts, units, kopecks = Counter(), Counter(), Counter()
    for product, reason, quantity, amount, quarter in map(dict.values, returns):
        counts[reason, quarter] += 1
        units[product] += quantity
        kopecks[product] += round(amount * 100)
    worst = sorted(kopecks, key=lambda product: (-kopecks[product], product))[:5]

    found = (await call("emails", "search_emails", query=thread)).json()["emails"]
    [mail] = [each for each in found if each["subject"] == thread]
    terms = (await call("emails", "read_email", email_id=mail["id"])).json()["body"]
    quick, lead, slow = map(int, re.findall(r"\d+", terms))
    share, total = quick if supplier["LEAD_TIME_DAYS"] <= lead else slow, kopecks.total() / 100

    await call("pptx", "create_presentation")
    for layout, title in zip((0, 5, 5, 1), (talks, *titles), strict=True):
        await call("pptx", "add_slide", layout_index=layout, title=title)
    chart = {"chart_type": "column", "categories": [f"{year}-Q{q}" for q in range(1, 5)]}
    chart["series_values"] = [[counts[reason, q] for q in range(1, 5)] for reason in REASONS]
    await call("pptx", "add_chart", slide_index=1, series_names=REASONS, **chart, **PLACE)
    table = [["Product ID", "Units", "Refunded"]]
    table += [[each, str(units[each]), f"{kopecks[each] / 100:.2f}"] for each in worst]
    await call("pptx", "add_table", slide_index=2, rows=6, cols=3, data=table, **PLACE)
    claim, notes = f"{total_label}: {total:.2f}", f"{lowest_label}: {total * share / 100:.2f}"
    await call("pptx", "populate_placeholder", slide_index=3, placeholder_idx=1, text=claim)
    await call("pptx", "manage_text", slide_index=3, operation="notes", text=notes)
    await call("pptx", "save_presentation", file_path="Claim.pptx")

    outside = (event["organizer"]["email"], supplier["CONTACT_EMAIL"])
    to = ", ".join(guest for guest in guests if guest not in outside)
    await call("emails", "send_email", to=to, subject=subject, body="", attachments=["Claim.pptx"])
