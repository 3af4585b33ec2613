from datetime import timedelta

COURSES = """
    SELECT c.id AS course_id, c.name AS course, u.name, u.email
    FROM canvas.courses c JOIN canvas.enrollments e ON course_id = c.id
    JOIN canvas.users u ON u.id = user_id AND type = 'TeacherEnrollment'
    WHERE course_code ~ '^(PROJECTS|WRITING|SHEETS)-2026' AND c.workflow_state = 'available'
    ORDER BY 1
"""
LEARNERS = """
    SELECT user_id FROM canvas.enrollments WHERE course_id = %(course_id)s AND user_id <> 1
      AND type = 'StudentEnrollment' AND enrollment_state = 'active' ORDER BY 1
"""
RULE = ("Points off for each day late: {}.", "Штраф в баллах за каждый день просрочки: {}.")


def prepare(scene):
    random = scene.random
    teacher = random.choice(scene.query(COURSES))
    course, due = {"course_id": teacher["course_id"]}, scene.now - timedelta(days=8)
    name = scene.text("Case study", "Разбор ситуации")
    assignment = {"name": name, "due_at": due, "points_possible": 40, "position": 6}
    number = scene.insert("canvas.assignments", [course | assignment])[0]["id"]

    learners = sorted(row["user_id"] for row in random.sample(scene.query(LEARNERS, course), 6))
    days = [*(random.randint(1, 4) for _ in range(5)), 0]
    marks = []
    for learner, late in zip(learners, days, strict=True):
        work = {"assignment_id": number, "user_id": learner, "attempt": 1, "late": late > 0}
        work |= {"submitted_at": due + timedelta(late, hours=-2), "workflow_state": "submitted"}
        scene.insert("canvas.submissions", [course | work])
        marks.append({"Employee ID": learner, "Mark": random.randint(24, 40), "Days late": late})
    scene.write("Marks.xlsx", scene.workbook({"Marks": marks}))

    page, rule = scene.text("Late work", "Работы, сданные с опозданием"), scene.text(*RULE)
    old, new = random.sample([1, 2, 3, 4], 2)
    article = scene.add_article("HR", page, rule.format(old), author=teacher["name"])
    scene.values.update(teacher=teacher, course=teacher["course"], assignment=name, number=number)
    scene.values.update(marks=marks, page=page, article=article, new_rule=rule.format(new))
