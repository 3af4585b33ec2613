QUIZZES = """
    SELECT q.id, course_code FROM canvas.quizzes q JOIN canvas.courses c ON c.id = course_id
    JOIN canvas.quiz_submissions s ON quiz_id = q.id
    WHERE submission_data IS NOT NULL GROUP BY 1, 2 HAVING count(*) >= 20 ORDER BY 1
"""
KEEP_TWENTY = """
    DELETE FROM canvas.quiz_submissions WHERE id IN (
        SELECT id FROM canvas.quiz_submissions WHERE quiz_id = %s ORDER BY id OFFSET 20)
"""
MOST_MISSED = """
    SELECT count(*) AS missed FROM canvas.quiz_submissions,
           jsonb_to_recordset(submission_data) AS answer(question_id int, points numeric)
    WHERE quiz_id = %s AND points = 0 GROUP BY question_id ORDER BY 1 DESC LIMIT 1
"""


def prepare(scene):
    quizzes = scene.random.sample(scene.query(QUIZZES), 4)
    # With twenty attempts a share is a whole percentage, so one question can be right on the limit.
    scene.query(KEEP_TWENTY, [quizzes[0]["id"]])
    [worst] = scene.query(MOST_MISSED, [quizzes[0]["id"]])
    trainer = scene.random.choice(
        scene.staff(role=("Training Specialist", "Специалист по обучению"))
    )
    codes = sorted(quiz["course_code"] for quiz in quizzes)
    scene.values.update(codes=codes, limit=5 * worst["missed"], trainer=trainer["email"])
