import re

from pytest_cowork import Desk

WORDS = (("Takedown notice", "Not reported"), ("Жалоба на копии", "Не включено"))
NOTICE = "Notice.docx"


async def solve(episode):
    desk = Desk(episode)
    channel, guide = desk.values["channel"], await desk.read("Takedowns.pdf")
    licences = re.findall(rf"(\w{{11}})\W+{channel[1:]}\W+([\d-]{{10}})", guide)
    licensed = [video for video, last_day in licences if last_day >= str(desk.today)]
    ours = (await desk.call("youtube", "channels_getChannel", channelId="@ladogaoffice"))["id"]

    rows, spared = [], []
    for video in (await desk.call("youtube", "channels_listVideos", channelId=channel))["items"]:
        original = await _original(desk, video["id"], ours)
        if original in licensed:
            spared.append(video["id"])
        elif original:
            rows.append([video["id"], original, video["statistics"]["viewCount"]])

    copy = {"source_filename": "Notice_template.docx", "destination_filename": NOTICE}
    await desk.call("word", "copy_document", **copy)
    gaps = re.findall(r"\[.+?\]", await desk.read(NOTICE))
    for gap, fact in zip(gaps, (channel, len(rows), sum(row[2] for row in rows)), strict=True):
        change = {"find_text": gap, "replace_text": str(fact)}
        await desk.call("word", "search_and_replace", filename=NOTICE, **change)
    table = [["Copy ID", "Original ID", "Views"], *([*map(str, row)] for row in rows)]
    await desk.call("word", "add_table", filename=NOTICE, rows=len(table), cols=3, data=table)

    subject, label = desk.text(*WORDS)
    await desk.send(re.search(r"\w+@\w+\.example", guide)[0], subject, attachments=NOTICE)
    return desk.lines({label: spared})[0]


async def _original(desk, video, channel):
    """The video of that channel with the same speech, found by the item number that is said."""
    speech = await _speech(desk, video)
    item = re.search(r"PRD-\d+", speech)[0]
    for found in (await desk.call("youtube", "videos_searchVideos", query=item))["items"]:
        if found["snippet"]["channelId"] == channel and await _speech(desk, found["id"]) == speech:
            return found["id"]
    return None


async def _speech(desk, video):
    return (await desk.call("youtube-transcript", "get_transcript", url=video))["transcript"]
