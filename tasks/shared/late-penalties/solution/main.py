import re

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    await post_all(desk)
    while desk.notices():
        await post_all(desk)


async def post_all(desk):
    page = await desk.call("teamly", "get_page", title=desk.values["page"])
    rate = int(re.search(r"\d+", page["body"])[0])
    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    [where] = ({"course_id": c["id"]} for c in courses if c["name"] == desk.values["course"])
    listed = await desk.call("canvas", "canvas_list_assignments", **where)
    [where["assignment_id"]] = (a["id"] for a in listed if a["name"] == desk.values["assignment"])
    for learner, mark, days in (await desk.read_cells("Marks.xlsx", "Marks"))[1:]:
        grade = {"user_id": learner, "grade": mark - rate * days}
        await desk.call("canvas", "canvas_submit_grade", **where, **grade)
