from datetime import timedelta

from . import texts
from .cases import cases

COURSE = """
    SELECT c.id, c.name, user_id AS teacher, r.id AS rubric, data FROM canvas.courses c
    JOIN canvas.enrollments e ON e.course_id = c.id AND type = 'TeacherEnrollment'
    JOIN canvas.rubrics r ON r.course_id = c.id WHERE course_code = %s
"""
LEARNERS = """
    SELECT u.id, name, email FROM canvas.enrollments JOIN canvas.users u ON u.id = user_id
    WHERE course_id = %s AND type = 'StudentEnrollment' AND enrollment_state = 'active' ORDER BY 1
"""
# The rank of the rating on each criterion: in full, in part, or not met.
RANKS = [(0, 1, 1), (1, 0, 0), (0, 1, 0), (1, 0, 1), (1, 1, 0), (0, 0, 2), (0, 1, 2)]


def prepare(scene):
    random, text = scene.random, scene.text
    [course] = scene.query(COURSE, [random.choice(["PROJECTS-2026-01", "WRITING-2026-01"])])
    days, near, far = random.randint(5, 7), random.randint(2, 3), random.randint(7, 9)
    parts = cases(days, near, far)
    task = {"course_id": course["id"], "name": text(*texts.NAME), "points_possible": 40}
    task |= {"rubric_id": course["rubric"], "due_at": scene.now - timedelta(18), "position": 6}
    [task] = scene.insert("canvas.assignments", [task])

    people = random.sample(scene.query(LEARNERS, [course["id"]]), len(parts))
    header = ["Employee ID", "First mark", *(each["description"] for each in course["data"])]
    sheet, appeals = [], []
    for person, part in zip(people, random.sample(list(parts), len(parts)), strict=True):
        ratings = [
            c["ratings"][at] for c, at in zip(course["data"], random.choice(RANKS), strict=True)
        ]
        second, (gap, delay) = sum(rating["points"] for rating in ratings), parts[part]
        posted = scene.now.replace(hour=11) - timedelta(random.randint(12, 14))
        work = {"course_id": course["id"], "assignment_id": task["id"], "user_id": person["id"]}
        work |= {"score": second - gap, "grade": str(second - gap), "workflow_state": "graded"}
        work |= {"submitted_at": task["due_at"], "attempt": 1, "graded_at": posted}
        [work] = scene.insert("canvas.submissions", [work | {"grader_id": course["teacher"]}])
        quoted = second - gap - 6 * (part == "misquoted")
        sheet.append([person["id"], quoted, *(rating["description"] for rating in ratings)])
        if delay:
            body = text(*random.choice(texts.APPEALS)) + text(*texts.LURE) * (part == "lure")
            sent = posted + timedelta(delay, hours=random.randint(2, 8))
            scene.add_mail(person, text(*texts.SUBJECT), body, date=sent)
            appeals.append({"id": work["id"], "second": second, "sent": sent.date()})

    limits = {"days": days, "near": near, "far": far}
    scene.write("Second_marking.xlsx", scene.workbook({"Ratings": [header, *sorted(sheet)]}))
    scene.write("Appeal_rules.pdf", scene.pdf(text(*texts.RULES).format(**limits).splitlines()))
    scene.values.update(limits, course=course["name"], assignment=task["name"], appeals=appeals)
