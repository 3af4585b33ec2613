from datetime import timedelta

LEAVE = 'sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'


def add_leave(scene, person, due, kind, first, last, status):
    [row] = scene.query(f'SELECT max("REQUEST_ID") + 1 AS "REQUEST_ID" FROM {LEAVE}')
    row |= {"EMPLOYEE_ID": person["id"], "APPROVER_ID": person["manager_id"], "STATUS": status}
    row |= {
        "START_DATE": due + timedelta(first),
        "END_DATE": due + timedelta(last),
        "LEAVE_TYPE": kind,
    }
    asked = row["START_DATE"] - timedelta(0 if kind == "sick" else 20)
    scene.insert(LEAVE, [row | {"DAYS": last - first + 1, "REQUESTED_DATE": asked}])


def excuse(scene, work, days_ago):
    grade = {"grade": "excused", "workflow_state": "graded", "grader_id": 1}
    scene.insert(
        "canvas.submissions", [work | grade | {"graded_at": scene.now - timedelta(days_ago)}]
    )
