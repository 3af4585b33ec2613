import re
from datetime import date
from math import ceil

from pytest_cowork import Desk


async def solve(episode):
    await settle(Desk(episode), first_mark=lambda work, line: int(work["score"]))


async def settle(desk, first_mark):
    days, near, far = map(int, re.findall(r"\d+", await desk.read("Appeal_rules.pdf"))[:3])
    lines = {
        row["Employee ID"]: row for row in await desk.read_table("Second_marking.xlsx", "Ratings")
    }
    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    [course] = [{"course_id": c["id"]} for c in courses if c["name"] == desk.values["course"]]
    tasks = await desk.call("canvas", "canvas_list_assignments", **course)
    [task] = [each for each in tasks if each["name"] == desk.values["assignment"]]
    rubric = await desk.call("canvas", "canvas_get_rubric", **course, rubric_id=task["rubric_id"])
    where = course | {"assignment_id": task["id"]}
    found = (await desk.call("canvas", "canvas_list_submissions", **where))["submissions"]

    table = [["Employee ID", "First mark", "Second mark", "Outcome", "Grade"]]
    for mail in await desk.mails(desk.text("Appeal", "Апелляция")):
        [work] = [each for each in found if f"<{each['user']['email']}>" in mail["from"]]
        line = lines[work["user_id"]]
        first = grade = first_mark(work, line)
        second = sum(
            rating["points"]
            for criterion in rubric["data"]
            for rating in criterion["ratings"]
            if rating["description"] == line[criterion["description"]]
        )
        delay = date.fromisoformat(mail["date"][:10]) - date.fromisoformat(work["graded_at"][:10])
        if delay.days > days:
            outcome = "late"
        elif near < second - first <= far:
            outcome, grade = "raised", ceil((first + second) / 2)
            await desk.call(
                "canvas", "canvas_submit_grade", **where, user_id=work["user_id"], grade=grade
            )
        else:
            outcome = "referred" if second - first > far else "stands"
        table.append([work["user_id"], first, second, outcome, grade])
    heading = desk.text("Appeal decisions", "Решения по апелляциям")
    await desk.write_document("Appeals.docx", [f"# {heading}", table])
