from pytest_cowork import Desk

SALES = """
    SELECT o.PRODUCT_ID,
           sumIf(o.QUANTITY, toYear(o.ORDER_DATE) = 2024) AS OLD_UNITS,
           sumIf(o.QUANTITY, toYear(o.ORDER_DATE) = 2025) AS NEW_UNITS,
           sumIf(o.TOTAL_AMOUNT, toYear(o.ORDER_DATE) = 2024) AS OLD_REVENUE,
           sumIf(o.TOTAL_AMOUNT, toYear(o.ORDER_DATE) = 2025) AS NEW_REVENUE
    FROM SALES_DW.PUBLIC.ORDERS o
    JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = o.CUSTOMER_ID
    JOIN SALES_DW.PUBLIC.PRODUCTS p ON p.PRODUCT_ID = o.PRODUCT_ID
    WHERE c.SEGMENT = '{segment}' AND p.CATEGORY = '{category}' AND o.STATUS != 'cancelled'
      AND toQuarter(o.ORDER_DATE) = {quarter} AND toYear(o.ORDER_DATE) < 2026
    GROUP BY 1 ORDER BY 1
"""
CAUSES = ["Volume", "Price", "Range"]


async def solve(episode):
    desk = Desk(episode)
    rows = [split(*row.values()) for row in await desk.select(SALES.format(**desk.values))]
    await desk.write_workbook("Bridge.xlsx", {"Products": rows})

    sums = [round(sum(row[cause] for row in rows) / 1000) for cause in CAUSES]
    chart = {"categories": CAUSES, "series_names": ["Effect"], "series_values": [sums]}
    place = {"slide_index": 1, "left": 1, "top": 1.8, "width": 8, "height": 5}
    await desk.call("pptx", "open_presentation", file_path="Review.pptx")
    await desk.call("pptx", "add_chart", chart_type="column", **chart, **place)
    await desk.call("pptx", "save_presentation", file_path="Review.pptx")
    subject = desk.text("Revenue bridge", "Факторный анализ выручки")
    await desk.send(desk.values["analyst"], subject, attachments=["Bridge.xlsx", "Review.pptx"])


def split(product, old_units, new_units, before, after):
    effects = dict.fromkeys(CAUSES, 0)
    if old_units and new_units:
        effects["Volume"] = (new_units - old_units) * before / old_units
        effects["Price"] = after - before - effects["Volume"]
    else:
        effects["Range"] = after - before
    rounded = {cause: round(effect, 2) for cause, effect in effects.items()}
    return {"Product ID": product, "Before": before, "After": after, **rounded}
