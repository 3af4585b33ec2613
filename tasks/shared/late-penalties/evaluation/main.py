from pytest_cowork import Rows

GRADE = r"""
    SELECT s.id, %(Mark)s - %(Days late)s * substring(p.body FROM '\d+')::int AS score
    FROM canvas.submissions s, teamly.pages p
    WHERE assignment_id = %(number)s AND user_id = %(Employee ID)s AND p.id = %(article)s
"""


def expect(scene):
    posted = {"workflow_state": "graded", "graded_at": scene.now, "grader_id": 1}
    grades = [scene.query(GRADE, scene.values | mark)[0] for mark in scene.values["marks"]]
    rows = [row | {"grade": str(row["score"])} | posted for row in grades]
    return [Rows("canvas.submissions", updated=rows)]
