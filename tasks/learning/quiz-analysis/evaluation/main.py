from pytest_cowork import Mail, Rounded, Sheet, Slides

QUESTIONS = """
    SELECT course_code AS "Course", position AS "Question", question_text AS "Text",
           count(*) AS "Answered", count(*) FILTER (WHERE points = 0) AS "Missed",
           avg(CASE points WHEN 0 THEN 100 ELSE 0 END) AS share, avg(score) AS mean
    FROM canvas.courses c JOIN canvas.quizzes z ON course_id = c.id
    JOIN canvas.quiz_submissions ON quiz_id = z.id,
         jsonb_to_recordset(submission_data) AS answer(question_id int, points numeric)
    JOIN canvas.quiz_questions q ON q.id = question_id
    WHERE course_code = ANY(%(codes)s) GROUP BY 1, 2, 3 ORDER BY share DESC, 1, 2
"""
BOOK, DECK = "Quiz_review.xlsx", "Quiz_review.pptx"


def expect(scene):
    rows = [r | {"Missed %": Rounded(r["share"], 1)} for r in scene.query(QUESTIONS, scene.values)]
    means = {row["Course"]: row["mean"] for row in rows}
    chart = [{"Course": code, "Points": Rounded(mean, 2)} for code, mean in means.items()]
    hard = [row for row in rows if row["share"] >= scene.values["limit"]]
    titles = scene.text(
        ["Average score", "Questions to rewrite"], ["Средний балл", "Что переписать"]
    )
    columns = ["Course", "Question", "Answered", "Missed", "Missed %"]
    shown = ["Course", "Text", "Missed %"]
    return [
        Sheet(BOOK, "Questions", rows, columns=columns, key=["Course", "Question"]),
        Slides(DECK, titles=titles, slide=titles[0], chart=chart),
        Slides(DECK, slide=titles[1], table=hard, columns=shown, key="Text", order_by="Missed %"),
        Mail(
            to=scene.values["trainer"],
            subject=scene.text("Quiz review", "Разбор тестов"),
            attachments=[BOOK, DECK],
        ),
    ]
