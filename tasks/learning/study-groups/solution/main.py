from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    ids = {course["course_code"]: course["id"] for course in courses}

    async def students(code):
        which = {"course_id": ids[code], "type": ["student"]}
        found = (await desk.call("canvas", "canvas_get_course_grades", **which))["enrollments"]
        return [each["user"] for each in found if each["enrollment_state"] == "active"]

    groups = {row["Group"]: row for row in await desk.read_table("Clinic_groups.xlsx", "Groups")}
    lists = {day: await students(group["Course code"]) for day, group in groups.items()}
    skipped, waiting = {user["email"] for user in await students(desk.values["running"])}, []
    for address, choices in await queue(desk):
        if address in skipped:
            continue
        found = await desk.call("canvas", "canvas_list_account_users", search_term=address)
        [user] = [each for each in found["users"] if each["email"] == address]
        day = next((day for day in choices if len(lists[day]) < groups[day]["Seats"]), None)
        lists.get(day, waiting).append(user)
        if day:
            course = ids[groups[day]["Course code"]]
            await desk.call("canvas", "canvas_enroll_user", course_id=course, user_id=user["id"])

    for users in lists.values():
        users.sort(key=lambda user: int(user["sis_user_id"]))
    shown = {groups[day]["Course code"]: users for day, users in lists.items()}
    shown[desk.text("Waiting list", "Лист ожидания")] = waiting
    slides = [
        {
            "title": title,
            "table": [{"Employee ID": u["sis_user_id"], "Name": u["name"]} for u in users],
        }
        for title, users in shown.items()
    ]
    await desk.write_deck("Clinic.pptx", slides)


async def queue(desk):
    """Each person's address and latest choices, in the order of those responses."""
    forms = (await desk.call("forms", "list_forms"))["forms"]
    [form] = [each["formId"] for each in forms if each["title"] == desk.values["form"]]
    found, latest = await desk.call("forms", "get_form_responses", formId=form), {}
    for response in found["responses"]:
        address, answers = response["respondentEmail"], response["answers"]
        latest.pop(address, None)
        latest[address] = [answers[asked] for asked in found["questions"] if asked in answers]
    return latest.items()
