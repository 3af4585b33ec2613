from datetime import datetime, time

from pytest_cowork import Rows

WORKING_DAY = """
    SELECT min("CALENDAR_DATE") AS day FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" >= %(day)s
"""


def expect(scene):
    course, assignments = {"course_id": scene.values["course_id"]}, []
    items = [item for item in scene.values["items"] if item["points"]]
    for item in items:
        due = datetime.combine(scene.query(WORKING_DAY, item)[0]["day"], time(18), scene.now.tzinfo)
        row = {"name": item["name"], "points_possible": item["points"], "due_at": due}
        row |= {"submission_types": [item["kind"]], "published": True}
        assignments.append(course | row | {"assignment_group_id": None, "rubric_id": None})

    def file_types(evidence):
        """They may be given in any order."""
        rows = [c.after for c in evidence.changes if c.table == "canvas.assignments" and c.after]
        allowed = {row["name"]: sorted(row["allowed_extensions"] or []) for row in rows}
        assert allowed == {item["name"]: item["types"] for item in items}, allowed

    teacher = {"user_id": scene.values["teacher"], "enrollment_state": "active"}
    teacher |= dict.fromkeys(["type", "role"], "TeacherEnrollment")
    teacher |= {"grades": None, "completed_at": None}
    return [
        Rows("canvas.assignments", inserted=assignments, key="name"),
        file_types,
        Rows("canvas.enrollments", inserted=[course | teacher]),
    ]
