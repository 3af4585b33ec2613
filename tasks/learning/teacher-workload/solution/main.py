from datetime import datetime, timedelta

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    norms = dict((await desk.read_cells("Marking_norms.xlsx", "Norms"))[1:])
    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    rows, teachers = [], {}
    for course in (each for each in courses if each["course_code"] in desk.values["codes"]):
        own, code = {"course_id": course["id"]}, course["course_code"]
        staff = await desk.call("canvas", "canvas_get_course_grades", **own, type=["teacher"])
        teacher = staff["enrollments"][0]["user"]
        for task in await desk.call("canvas", "canvas_list_assignments", **own):
            work = await desk.call(
                "canvas", "canvas_list_submissions", **own, assignment_id=task["id"]
            )
            days = [
                w["submitted_at"][:10]
                for w in work["submissions"]
                if w["workflow_state"] == "submitted"
            ]
            if days:
                teachers[teacher["name"]] = teacher["email"]
                count = len(days)
                rows.append(
                    [code, task["name"], teacher["name"], count, min(days), count * norms[code]]
                )

    found = await desk.call("google_sheet", "search_spreadsheets", query="Training team")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Backlog"}
    header, *old = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    blanks = [[""] * len(header)] * (len(old) - len(rows))
    await desk.call("google_sheet", "update_cells", **sheet, range="A2", data=rows + blanks)

    start = datetime.fromisoformat(f"{desk.values['day']}T09:00")
    for name, address in teachers.items():
        minutes = sum(row[-1] for row in rows if row[2] == name)
        end = start + timedelta(minutes=minutes + -minutes % 30)
        await desk.book(
            f"{desk.text('Marking', 'Проверка')}: {name}", start, end, attendees=address
        )
