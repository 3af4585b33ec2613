import re
from datetime import timedelta
from math import ceil

from pytest_cowork import Desk

PRODUCTS = """
    SELECT PRODUCT_ID, REORDER_LEVEL, LEAD_TIME_DAYS FROM SALES_DW.PUBLIC.PRODUCTS
    JOIN SALES_DW.PUBLIC.SUPPLIERS USING (SUPPLIER_ID)
    WHERE STATUS = 'active' AND SUB_CATEGORY = '{subcategory}' ORDER BY PRODUCT_ID
"""
ORDERS = """
    SELECT QUANTITY FROM SALES_DW.PUBLIC.ORDERS WHERE PRODUCT_ID = '{}' AND STATUS != 'cancelled'
    AND ORDER_DATE >= '{}' AND ORDER_DATE < '{}' ORDER BY 1 DESC
"""
UPDATE = "UPDATE SALES_DW.PUBLIC.PRODUCTS SET REORDER_LEVEL = {} WHERE PRODUCT_ID = '{}'"


async def solve(episode):
    desk = Desk(episode)
    await set_levels(desk, await videos_since_the_lesson(desk))


async def videos_since_the_lesson(desk):
    """The lesson's id, then those of the channel's later videos."""
    listing = {"channelId": "@aislenotes", "sortOrder": "oldest"}
    videos = (await desk.call("youtube", "channels_listVideos", **listing))["items"]
    titles = [video["snippet"]["title"] for video in videos]
    return [video["id"] for video in videos[titles.index(desk.values["video"]) :]]


async def set_levels(desk, videos):
    """Applies the method as these videos give it."""
    said = ""
    for video in videos:
        said += (await desk.call("youtube-transcript", "get_transcript", url=video))["transcript"]
    periods = [*map(int, re.findall(r"(\d+) (?:calendar|календарных)", said))]
    least = max(map(int, re.findall(r"(?:fewer than|их меньше) (\d+)", said)), default=0)
    title = desk.text("Procurement policy", "Положение о закупках")
    policy = (await desk.call("teamly", "get_page", title=title))["body"]
    safety = int(re.search(r"(?:lead time and|срок поставки\D+) ?(\d+)", policy)[1])

    rows = [["Product ID", "Units", "Days of cover", "Old level", "New level"]]
    for product, old, lead in map(dict.values, await desk.select(PRODUCTS.format(**desk.values))):
        for days in periods:
            start = desk.today - timedelta(days)
            orders = await desk.select(ORDERS.format(product, start, desk.today))
            if len(orders) >= least:
                break
        units = sum(order["QUANTITY"] for order in orders[1:])
        level = ceil(units * (lead + safety) / days)
        await desk.execute(UPDATE.format(level, product))
        rows.append([product, units, lead + safety, old, level])
    await desk.write_workbook("Reorder_levels.xlsx", {"Levels": rows})
