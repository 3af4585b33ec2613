from pytest_cowork import DataFile, Mail, Rows

WAITING = """
    SELECT id, user_id, greatest(0, ceil(extract(epoch FROM submitted_at - CASE user_id
               WHEN %(extended_for)s THEN %(extended)s ELSE %(deadline)s END) / 86400))::int AS days
    FROM canvas.submissions WHERE assignment_id = %(assignment_id)s AND score IS NULL ORDER BY 2
"""


def expect(scene):
    values, graded, log = scene.values, [], []
    posted = {"workflow_state": "graded", "graded_at": scene.now, "grader_id": 1}
    for work in scene.query(WAITING, values):
        mark = sum(values["marks"][work["user_id"]][1:])
        score = max(0, mark - values["penalty"] * work["days"])
        graded.append({"id": work["id"], "score": score, "grade": str(score)} | posted)
        log.append(
            {
                "Employee ID": work["user_id"],
                "Mark": mark,
                "Days late": work["days"],
                "Grade": score,
            }
        )
    return [
        Rows("canvas.submissions", updated=graded),
        DataFile("posted_grades.csv", log, key="Employee ID"),
        Mail(
            to=values["teacher_email"],
            subject=scene.text("Grades posted", "Оценки выставлены"),
            states={
                scene.text("Posted", "Выставлено"): len(log),
                scene.text("Total points", "Сумма баллов"): sum(row["Grade"] for row in log),
                scene.text("Not handed in", "Не сдано"): values["absent"],
            },
        ),
    ]
