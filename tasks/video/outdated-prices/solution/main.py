import re

WORDS = {
    "en": ("roubles", "Video edits", "To recut: {}\nTo remove: {}"),
    "ru": ("руб", "Правки в видео", "Перемонтировать: {}\nУдалить: {}"),
}
HEADER = ["Video ID", "Product ID", "Action", "Views", "Quoted price", "List price", "Second"]
CATALOGUE = "SELECT PRODUCT_ID, UNIT_PRICE, STATUS FROM SALES_DW.PUBLIC.PRODUCTS"


async def solve(episode):
    async def ask(server, tool, **arguments):
        return (await episode.call(server, tool, **arguments)).json()

    currency, subject, body = WORDS[episode.lang]
    channel = await ask("youtube", "channels_getChannel", channelId="@ladogaoffice")
    found = await ask("youtube", "playlists_searchPlaylists", query=episode.values["playlist"])
    [playlist] = [each for each in found["items"] if each["snippet"]["channelId"] == channel["id"]]
    items = await ask("youtube", "playlists_getPlaylistItems", playlistId=playlist["id"])
    products = (await ask("clickhouse", "read_query", query=CATALOGUE))["rows"]

    edits = []
    for item in items["items"]:
        video = item["contentDetails"]["videoId"]
        [product] = [p for p in products if p["PRODUCT_ID"] in item["snippet"]["description"]]
        said = await ask("youtube-transcript", "get_timed_transcript", url=video)
        *_, line = (each for each in said["snippets"] if currency in each["text"])
        quoted, listed = int(re.search(r"\d+", line["text"])[0]), product["UNIT_PRICE"]
        action = "remove" if product["STATUS"] != "active" else "recut" * (quoted != listed)
        if action:
            counts = await ask("youtube", "videos_getVideo", videoId=video, parts=["statistics"])
            views, second = counts["statistics"]["viewCount"], int(line["start"])
            edits.append([video, product["PRODUCT_ID"], action, views, quoted, listed, second])
    edits.sort(key=lambda edit: -edit[3])

    book, actions = "Video_edits.xlsx", [edit[2] for edit in edits]
    await episode.call("excel", "create_workbook", filepath=book)
    await episode.call(
        "excel", "write_data_to_excel", filepath=book, sheet_name="Edits", data=[HEADER, *edits]
    )
    await episode.call(
        "emails",
        "send_email",
        to=episode.values["marketer"],
        subject=subject,
        body=body.format(actions.count("recut"), actions.count("remove")),
        attachments=[book],
    )
