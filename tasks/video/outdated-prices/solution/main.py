import re
from functools import partial

from pytest_cowork import Desk

WORDS = (
    ("roubles", "Video edits", "To recut", "To remove"),
    ("руб", "Правки в видео", "Перемонтировать", "Удалить"),
)
HEADER = ["Video ID", "Product ID", "Action", "Views", "Quoted price", "List price", "Second"]
CATALOGUE = "SELECT PRODUCT_ID, UNIT_PRICE, STATUS FROM SALES_DW.PUBLIC.PRODUCTS"


async def solve(episode):
    desk = Desk(episode)
    site, (currency, subject, recut, remove) = partial(desk.call, "youtube"), desk.text(*WORDS)
    channel = await site("channels_getChannel", channelId="@ladogaoffice")
    found = await site("playlists_searchPlaylists", query=desk.values["playlist"])
    [playlist] = [each for each in found["items"] if each["snippet"]["channelId"] == channel["id"]]
    products, edits = await desk.select(CATALOGUE), []

    for item in (await site("playlists_getPlaylistItems", playlistId=playlist["id"]))["items"]:
        video = item["contentDetails"]["videoId"]
        [product] = [p for p in products if p["PRODUCT_ID"] in item["snippet"]["description"]]
        said = await desk.call("youtube-transcript", "get_timed_transcript", url=video)
        *_, line = (each for each in said["snippets"] if currency in each["text"])
        quoted, listed = int(re.search(r"\d+", line["text"])[0]), product["UNIT_PRICE"]
        if product["STATUS"] != "active" or quoted != listed:
            action = "recut" if product["STATUS"] == "active" else "remove"
            counts = await site("videos_getVideo", videoId=video, parts=["statistics"])
            views, second = counts["statistics"]["viewCount"], int(line["start"])
            edits.append([video, product["PRODUCT_ID"], action, views, quoted, listed, second])
    edits.sort(key=lambda edit: -edit[3])

    await desk.write_workbook("Video_edits.xlsx", {"Edits": [HEADER, *edits]})
    actions = [edit[2] for edit in edits]
    body = {recut: actions.count("recut"), remove: actions.count("remove")}
    await desk.send(desk.values["marketer"], subject, body, attachments="Video_edits.xlsx")
