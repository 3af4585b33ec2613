import re
from datetime import date, timedelta

from pytest_cowork import Desk

KINDS = {
    "link|ссылка": "online_url",
    "text|текст": "online_text_entry",
    "file|файл": "online_upload",
}
ITEM = re.compile(r"^ *(\w.+?) +(\d+) +(\d+) +(.+)$", re.MULTILINE)
WORKING = """SELECT CALENDAR_DATE FROM WORK_CALENDAR
             WHERE IS_WORKING_DAY AND CALENDAR_DATE >= '{}' ORDER BY 1"""


async def solve(episode):
    desk = Desk(episode)
    [mail] = await desk.mails(desk.values["subject"])
    syllabus = await desk.read(await desk.download(mail, mail["attachments"][0]["filename"]))
    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    [course] = [each for each in courses if each["course_code"] == desk.values["code"]]
    start, own = date.fromisoformat(course["start_at"][:10]), {"course_id": course["id"]}
    working = [row["CALENDAR_DATE"] for row in await desk.select(WORKING.format(start))]

    for name, number, points, how in ITEM.findall(syllabus):
        if not int(points):
            continue
        due = next(day for day in working if day >= str(start + timedelta(int(number) - 1)))
        kinds = [kind for words, kind in KINDS.items() if re.search(words, how)]
        work = {"name": name, "points_possible": int(points), "due_at": f"{due}T18:00:00"}
        work |= {"submission_types": kinds, "published": True}
        work["allowed_extensions"] = re.findall(r"\w+", how.partition("(")[2])
        await desk.call("canvas", "canvas_create_assignment", **own, **work)

    address = re.search("<(.+)>", mail["from"])[1]
    found = await desk.call("canvas", "canvas_list_account_users", search_term=address)
    [user] = [each for each in found["users"] if each["email"] == address]
    await desk.call("canvas", "canvas_enroll_user", **own, user_id=user["id"], role="teacher")
