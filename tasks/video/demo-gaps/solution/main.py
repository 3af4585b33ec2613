from pytest_cowork import Desk

RANKING = """
    SELECT p.PRODUCT_ID AS ID, sum(o.TOTAL_AMOUNT) AS REVENUE
    FROM SALES_DW.PUBLIC.ORDERS o JOIN SALES_DW.PUBLIC.PRODUCTS p ON p.PRODUCT_ID = o.PRODUCT_ID
    WHERE p.CATEGORY IN ('{first_category}', '{second_category}') AND o.STATUS != 'cancelled'
      AND o.ORDER_DATE >= '{since}' AND o.ORDER_DATE < '2026-03-01'
      AND p.STATUS != 'discontinued' AND p.STOCK_QUANTITY > 0
    GROUP BY ID ORDER BY REVENUE DESC
"""


async def solve(episode):
    desk = Desk(episode)
    channel = await desk.call("youtube", "channels_getChannel", channelId="@ladogaoffice")
    days, plan = list(desk.values["days"]), [["Date", "Product ID", "Revenue"]]
    for product in await desk.select(RANKING.format(**desk.values)):
        videos = (await desk.call("youtube", "videos_searchVideos", query=product["ID"]))["items"]
        if any(video["snippet"]["channelId"] == channel["id"] for video in videos):
            continue
        day, title = days.pop(0), f"{desk.text('Demo shoot', 'Съёмка обзора')}: {product['ID']}"
        await desk.book(
            title, f"{day}T10:00:00", f"{day}T13:00:00", attendees=desk.values["presenter"]
        )
        plan.append([day, product["ID"], product["REVENUE"]])
        if not days:
            break
    await desk.write_workbook("Filming.xlsx", {"Plan": plan})
