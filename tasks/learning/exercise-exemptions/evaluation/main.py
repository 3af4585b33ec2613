from pytest_cowork import Rows, Sheet

GROUNDS = """
    SELECT count(*) >= %(days)s + CASE WHEN min(due_at) < '2026-02-16' THEN 3 ELSE 0 END
           OR bool_or(back = 0 AND "LEAVE_TYPE" = 'sick') AS met
    FROM canvas.assignments, generate_series(0, 13) back,
         sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    WHERE id = %(assignment_id)s AND position < 5 AND "EMPLOYEE_ID" = %(user_id)s
      AND "STATUS" = 'approved' AND due_at::date - back BETWEEN "START_DATE" AND "END_DATE"
"""
EXCUSED = """SELECT assignment_id FROM canvas.submissions
             WHERE course_id = %(course_id)s AND user_id = %(user_id)s AND grade = 'excused'"""
BLANK = ["submitted_at", "attempt", "score", "submission_type", "body", "url", "attachments"]


def expect(scene):
    grade = {"grade": "excused", "workflow_state": "graded", "graded_at": scene.now, "grader_id": 1}
    grade |= {"late": False, "submission_comments": None} | dict.fromkeys(BLANK)
    granted, log = [], []
    for part, request in scene.values["requests"].items():
        before = [row["assignment_id"] for row in scene.query(EXCUSED, request)]
        [grounds] = scene.query(GROUNDS, request | {"days": scene.values["days"]})
        if part == "withdrawn":
            decision = "withdrawn"
        elif request["assignment_id"] in before:
            decision = "earlier"
        elif grounds["met"] and not before:
            decision = "excused"
            granted.append(request | grade)
        else:
            decision = "declined"
        log.append({"Employee ID": request["user_id"], "Decision": decision})
    return [
        Rows("canvas.submissions", inserted=granted, key="user_id"),
        Sheet("Exemptions.xlsx", "Decisions", log, key="Employee ID"),
    ]
