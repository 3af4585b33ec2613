import re

from pytest_cowork import Desk

LEAVE = """
    SELECT CALENDAR_DATE, LEAVE_TYPE FROM LEAVE_REQUESTS
    JOIN WORK_CALENDAR ON CALENDAR_DATE BETWEEN START_DATE AND END_DATE
    WHERE EMPLOYEE_ID = {0} AND STATUS = 'approved'
      AND DATEDIFF(day, CALENDAR_DATE, TO_DATE('{1}')) BETWEEN 0 AND 13
"""


async def solve(episode, *, old_rules_too=True):
    desk = Desk(episode)
    rules = await read_rules(desk, old_rules_too)
    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    [course] = [{"course_id": c["id"]} for c in courses if c["name"] == desk.values["course"]]
    tasks, excused = {}, {}
    for task in await desk.call("canvas", "canvas_list_assignments", **course):
        tasks[task["name"]] = task
        work = await desk.call(
            "canvas", "canvas_list_submissions", **course, assignment_id=task["id"]
        )
        excused |= {
            w["user_id"]: task["name"] for w in work["submissions"] if w["grade"] == "excused"
        }
    mails = await desk.mails(desk.text("exemption", "освобождение"))
    gone = " ".join(mail["from"] for mail in mails if re.search("withdraw|отзываю", mail["body"]))

    forms = (await desk.call("forms", "list_forms"))["forms"]
    [form] = [each["formId"] for each in forms if each["title"] == desk.values["form"]]
    found = await desk.call("forms", "get_form_responses", formId=form)
    # The rules excuse nobody from the final assessment, which is what was asked in person.
    decisions = {desk.values["asker"]: "declined"}
    for response in found["responses"]:
        number, name = map(response["answers"].get, found["questions"])
        user, due = int(number), tasks[name]["due_at"][:10]
        away = await desk.select(LEAVE.format(user, due))
        needed = next((days for since, days in rules if since <= due), rules[0][1])
        if f"<{response['respondentEmail']}>" in gone:
            decisions[user] = "withdrawn"
        elif user in excused:
            decisions[user] = "earlier" if excused[user] == name else "declined"
        elif len(away) >= needed or {"CALENDAR_DATE": due, "LEAVE_TYPE": "sick"} in away:
            decisions[user] = "excused"
            work = {"assignment_id": tasks[name]["id"], "user_id": user, "grade": "excused"}
            await desk.call("canvas", "canvas_submit_grade", **course, **work)
        else:
            decisions[user] = "declined"
    rows = [["Employee ID", "Decision"], *decisions.items()]
    await desk.write_workbook("Exemptions.xlsx", {"Decisions": rows})


async def read_rules(desk, old_rules_too):
    """The day from which each version applies and the days of leave it asks for, newest first."""
    found, rules = await desk.call("teamly", "search_pages", query="excused"), []
    for page in found["pages"][: None if old_rules_too else 1]:
        body = (await desk.call("teamly", "get_page", page_id=page["id"]))["body"]
        days = re.search(r"(?:at least|не менее) (\d+)", body)[1]
        rules.append((re.search(r"\d{4}-\d\d-\d\d", body)[0], int(days)))
    return sorted(rules, reverse=True)
