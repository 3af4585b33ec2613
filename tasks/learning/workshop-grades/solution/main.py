import re
from datetime import datetime, timedelta

WORDS = {
    "en": ("Grades posted", "Posted: {}\nTotal points: {}\nNot handed in: {}"),
    "ru": ("Оценки выставлены", "Выставлено: {}\nСумма баллов: {}\nНе сдано: {}"),
}


async def solve(episode):
    await post_grades(episode, latest_notice)


def latest_notice(news, work):
    """The teacher's last word on this work's deadline: a comment on it, or the announcement."""
    comments = work["submission_comments"] or []
    own = [each["comment"] for each in comments if each["author_id"] == news["author_id"]]
    return [news["message"], *own][-1]


async def post_grades(episode, deadline_notice):
    values, call = episode.values, episode.call

    async def platform(tool, **arguments):
        return (await call("canvas", f"canvas_{tool}", **arguments)).json()

    def named(rows, field, name):
        return next(row for row in rows if row[field] == name)

    courses = (await platform("list_courses"))["courses"]
    course = {"course_id": named(courses, "name", values["course"])["id"]}
    assignment = named(await platform("list_assignments", **course), "name", values["assignment"])
    url = named(await platform("list_pages", **course), "title", values["policy"])["url"]
    penalty = int(
        re.search(r"\d+", (await platform("get_page", **course, page_url=url))["body"])[0]
    )
    news = named(await platform("list_announcements", **course), "title", values["assignment"])

    sheet = await call("excel", "read_data_from_excel", filepath="Marks.xlsx", sheet_name="Marks")
    header, *rows = sheet.json()["rows"]
    marks = {row[0]: dict(zip(header[2:], row[2:], strict=True)) for row in rows}
    found = await call("emails", "search_emails", query="Reasoning")
    mail = await call("emails", "read_email", email_id=found.json()["emails"][0]["id"])
    person, points = map(int, re.findall(r"\d+", mail.json()["body"]))
    marks[person]["Reasoning"] = points

    which, lines, total = course | {"assignment_id": assignment["id"]}, [], 0
    for work in (await platform("list_submissions", **which))["submissions"]:
        mark = sum(marks.pop(person := int(work["user"]["sis_user_id"])).values())
        if work["workflow_state"] == "graded":
            continue
        moved = re.search(r"\d{4}-[\d-]+ [\d:]+", deadline_notice(news, work))[0]
        handed_in = datetime.fromisoformat(work["submitted_at"]).replace(tzinfo=None)
        days = max(0, -((datetime.fromisoformat(moved) - handed_in) // timedelta(1)))
        grade = max(0, mark - penalty * days)
        await platform("submit_grade", **which, user_id=work["user_id"], grade=grade)
        lines.append(f"{person},{mark},{days},{grade}\n")
        total += grade

    log = "Employee ID,Mark,Days late,Grade\n" + "".join(lines)
    await call("filesystem", "write_file", path="posted_grades.csv", content=log)
    subject, body = WORDS[episode.lang]
    body = body.format(len(lines), total, *marks)
    await call("emails", "send_email", to=values["teacher_email"], subject=subject, body=body)
