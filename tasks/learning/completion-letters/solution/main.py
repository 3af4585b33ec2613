from pytest_cowork import Desk

PRESENT = """
    SELECT e.EMPLOYEE_ID, e.EMPLOYEE_NAME, e.DEPARTMENT, e.EMAIL, m.EMAIL AS MANAGER
    FROM EMPLOYEES e JOIN EMPLOYEES m ON m.EMPLOYEE_ID = e.MANAGER_ID
    WHERE e.TERMINATION_DATE IS NULL AND e.EMPLOYEE_ID IN ({})
"""


async def solve(episode):
    desk = Desk(episode)
    courses = (await desk.call("canvas", "canvas_list_courses", include_ended=True))["courses"]
    [course] = [each for each in courses if each["name"] == desk.values["course"]]
    which = {"course_id": course["id"], "type": ["StudentEnrollment"]}
    students = (await desk.call("canvas", "canvas_get_course_grades", **which))["enrollments"]
    scores = {
        student["user"]["sis_user_id"]: student["grades"]["final_score"]
        for student in students
        if student["enrollment_state"] == "completed"
        and student["grades"]["final_score"] >= desk.values["least"]
    }
    subject = desk.text("Your distinction", "Ваш похвальный лист")
    for person in await desk.select(PRESENT.format(", ".join(scores))):
        path = f"Distinction_{person['EMPLOYEE_ID']}.docx"
        copy = {"source_filename": "Distinction.docx", "destination_filename": path}
        await desk.call("word", "copy_document", **copy)
        fields = {"NAME": person["EMPLOYEE_NAME"], "DEPARTMENT": person["DEPARTMENT"]}
        fields |= {"COURSE": course["name"], "SCORE": f"{scores[str(person['EMPLOYEE_ID'])]:g}"}
        for field, value in fields.items():
            change = {"find_text": f"[{field}]", "replace_text": value}
            await desk.call("word", "search_and_replace", filename=path, **change)
        await desk.send(person["EMAIL"], subject, cc=person["MANAGER"], attachments=path)
