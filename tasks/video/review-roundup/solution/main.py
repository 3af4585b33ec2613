import re

from pytest_cowork import Desk

PRODUCTS = """SELECT PRODUCT_NAME, PRODUCT_ID FROM SALES_DW.PUBLIC.PRODUCTS
              WHERE STATUS = 'active' AND CATEGORY = '{category}'"""
ORDERS = """SELECT ORDER_ID, QUANTITY FROM SALES_DW.PUBLIC.ORDERS WHERE STATUS = 'delivered'
            AND PRODUCT_ID = '{0}' AND ORDER_DATE >= '{1}' AND ORDER_DATE < '2026-01-01'"""
REFUNDED = "SELECT ORDER_ID, QUANTITY FROM SALES_DW.PUBLIC.RETURNS WHERE STATUS = 'refunded'"
WORDS = (("Mark", "Returned", "Reviews and returns"), ("Оценка", "Возвращено", "Обзоры и возвраты"))


async def solve(episode):
    desk = Desk(episode)
    ids = dict(map(dict.values, await desk.select(PRODUCTS.format(**desk.values))))
    channel = await desk.call("youtube", "channels_getChannel", channelId="@desktest")
    uploads = channel["contentDetails"]["relatedPlaylists"]["uploads"]
    videos, marks = await desk.call("youtube", "playlists_getPlaylistItems", playlistId=uploads), {}
    for video in reversed(videos["items"]):
        if product := ids.get(video["snippet"]["title"].partition(":")[0]):
            url = video["contentDetails"]["videoId"]
            said = (await desk.call("youtube-transcript", "get_transcript", url=url))["transcript"]
            marks[product] = float(re.findall(r"\d[.,]\d", said)[-1].replace(",", "."))

    mark_label, returned_label, subject = desk.text(*WORDS)
    refunded = dict(map(dict.values, await desk.select(REFUNDED)))
    rows, slides = [["Product ID", "Mark", "Units", "Returned", "Return %"]], []
    for product, mark in sorted(marks.items()):
        orders = await desk.select(ORDERS.format(product, desk.values["since"]))
        units = sum(order["QUANTITY"] for order in orders)
        back = sum(refunded.get(order["ORDER_ID"], 0) for order in orders)
        rows.append([product, mark, units, back, round(100 * back / units, 2)])
        if mark <= float(desk.values["limit"]):
            slides.append(
                {"title": product, "text": desk.lines({mark_label: mark, returned_label: back})}
            )
    await desk.write_workbook("Reviews.xlsx", {"Products": rows})
    await desk.write_deck("Weak_products.pptx", slides)
    files = ["Reviews.xlsx", "Weak_products.pptx"]
    await desk.send(desk.values["manager"], subject, attachments=files)
