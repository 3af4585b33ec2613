from pytest_cowork import Rows, Slides

GROUP = """
    SELECT course_code,
           array(SELECT user_id FROM canvas.enrollments WHERE course_id = c.id) AS members
    FROM canvas.courses c WHERE id = %s
"""
PEOPLE = """SELECT id AS "Employee ID", name AS "Name" FROM canvas.users
            WHERE id = ANY(%(ids)s) ORDER BY array_position(%(ids)s::int[], id)"""
STUDENT = dict.fromkeys(["type", "role"], "StudentEnrollment") | {"enrollment_state": "active"}


def expect(scene):
    seats, placed, waiting = scene.values["seats"], [], []
    groups = {course: scene.query(GROUP, [course])[0] for course in seats}
    for user, choices in scene.values["queue"]:
        if free := [each for each in choices if len(groups[each]["members"]) < seats[each]]:
            groups[free[0]]["members"].append(user)
            placed.append(
                {"course_id": free[0], "user_id": user, "grades": None, "completed_at": None}
            )
        else:
            waiting.append(user)

    def slide(title, ids, **more):
        rows = scene.query(PEOPLE, {"ids": ids})
        return Slides("Clinic.pptx", slide=title, table=rows, order_by="Employee ID", **more)

    last = scene.text("Waiting list", "Лист ожидания")
    titles = [*(group["course_code"] for group in groups.values()), last]
    return [
        Rows("canvas.enrollments", inserted=[STUDENT | row for row in placed], key="user_id"),
        *(slide(group["course_code"], sorted(group["members"])) for group in groups.values()),
        slide(last, waiting, titles=titles),
    ]
