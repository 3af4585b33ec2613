from pytest_cowork import Document, Rows

DECISION = """
    SELECT id, user_id AS "Employee ID", score AS "First mark", %(second)s AS "Second mark",
           CASE outcome WHEN 'raised' THEN ceil((score + %(second)s) / 2) ELSE score END AS "Grade",
           outcome AS "Outcome"
    FROM canvas.submissions, LATERAL (SELECT CASE
        WHEN %(sent)s - graded_at::date > %(days)s THEN 'late'
        WHEN %(second)s - score > %(far)s THEN 'referred'
        WHEN %(second)s - score > %(near)s THEN 'raised' ELSE 'stands' END AS outcome) AS decided
    WHERE id = %(id)s
"""
COLUMNS = ["Employee ID", "First mark", "Second mark", "Outcome", "Grade"]


def expect(scene):
    rows = [scene.query(DECISION, scene.values | each)[0] for each in scene.values["appeals"]]
    posted = {"graded_at": scene.now, "grader_id": 1}
    raised = [
        {"id": row["id"], "score": row["Grade"], "grade": str(row["Grade"])} | posted
        for row in rows
        if row["Outcome"] == "raised"
    ]
    heading = scene.text("Appeal decisions", "Решения по апелляциям")
    return [
        Rows("canvas.submissions", updated=raised),
        Document(
            "Appeals.docx", headings=[heading], table=rows, columns=COLUMNS, key="Employee ID"
        ),
    ]
