import re
from datetime import datetime, timedelta
from math import ceil

from pytest_cowork import Desk

WORDS = (
    ("Grades posted", "Posted", "Total points", "Not handed in"),
    ("Оценки выставлены", "Выставлено", "Сумма баллов", "Не сдано"),
)


async def solve(episode):
    await post_grades(Desk(episode), latest_notice)


def latest_notice(news, work):
    """The teacher's last word on this work's deadline: a comment on it, or the announcement."""
    comments = work["submission_comments"] or []
    own = [each["comment"] for each in comments if each["author_id"] == news["author_id"]]
    return [news["message"], *own][-1]


async def read_marks(desk):
    """Each learner's mark, after the teacher's correction."""
    header, *rows = await desk.read_cells("Marks.xlsx", "Marks")
    marks = {row[0]: dict(zip(header[2:], row[2:], strict=True)) for row in rows}
    *_, correction = await desk.mails("Reasoning")
    learner, points = map(int, re.findall(r"\d+", correction["body"]))
    marks[learner]["Reasoning"] = points
    return {person: sum(criteria.values()) for person, criteria in marks.items()}


async def post_grades(desk, deadline_notice):
    async def platform(tool, **arguments):
        return await desk.call("canvas", f"canvas_{tool}", **arguments)

    def named(rows, field, value):
        return next(row for row in rows if row[field] == desk.values[value])

    course = {
        "course_id": named((await platform("list_courses"))["courses"], "name", "course")["id"]
    }
    assignment = named(await platform("list_assignments", **course), "name", "assignment")
    news = named(await platform("list_announcements", **course), "title", "assignment")
    url = named(await platform("list_pages", **course), "title", "policy")["url"]
    policy = await platform("get_page", **course, page_url=url)
    penalty, marks = int(re.search(r"\d+", policy["body"])[0]), await read_marks(desk)

    which, log = course | {"assignment_id": assignment["id"]}, []
    for work in (await platform("list_submissions", **which))["submissions"]:
        mark = marks.pop(person := int(work["user"]["sis_user_id"]))
        if work["workflow_state"] == "graded":
            continue
        moved = re.search(r"\d{4}-[\d-]+ [\d:]+", deadline_notice(news, work))[0]
        handed_in = datetime.fromisoformat(work["submitted_at"]).replace(tzinfo=None)
        days = max(0, ceil((handed_in - datetime.fromisoformat(moved)) / timedelta(1)))
        grade = max(0, mark - penalty * days)
        await platform("submit_grade", **which, user_id=work["user_id"], grade=grade)
        log.append({"Employee ID": person, "Mark": mark, "Days late": days, "Grade": grade})

    await desk.write("posted_grades.csv", log)
    subject, posted, total, absent = desk.text(*WORDS)
    body = {posted: len(log), total: sum(row["Grade"] for row in log), absent: list(marks)}
    await desk.send(desk.values["teacher_email"], subject, body)
