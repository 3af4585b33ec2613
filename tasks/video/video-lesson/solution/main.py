import re
from itertools import pairwise

from pytest_cowork import Desk

TURN = re.compile(r"(?:mov\w+ on|перехо\w+ к).*[“«](.+)[”»]", re.IGNORECASE)
WORDS = (("Viewing guide", "Webinar recording"), ("Путеводитель по записи", "Запись вебинара"))


async def solve(episode):
    desk = Desk(episode)
    newest = await desk.call("youtube", "channels_listVideos", channelId="@ladogaoffice")
    video = next(
        v["id"] for v in newest["items"] if v["snippet"]["title"] == desk.values["webinar"]
    )
    said = (await desk.call("youtube-transcript", "get_timed_transcript", url=video))["snippets"]
    turns = [
        (found[1], int(line["start"])) for line in said if (found := TURN.search(line["text"]))
    ]
    chapters = {
        topic: [f"{start // 60:02}:{start % 60:02}", end - start]
        for (topic, start), (_, end) in pairwise(turns)
    }

    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    [course] = [{"course_id": c["id"]} for c in courses if c["name"] == desk.values["course"]]
    names = [each["name"] for each in await desk.call("canvas", "canvas_list_modules", **course)]
    rows = [[name, *chapters[name]] for name in names if name in chapters]
    heading, title = desk.text(*WORDS)
    table = [["Module", "Start", "Seconds"], *rows]
    await desk.write_document("Viewing_guide.docx", [f"# {heading}", table])
    post = {"title": title, "message": f"https://youtu.be/{video}"}
    await desk.call("canvas", "canvas_create_announcement", **course, **post)
