from datetime import timedelta

from .texts import COMMENTS, CORRECTION, MOVED, POLICY

COURSES = """
    SELECT c.id AS course_id, c.name AS course, u.id AS teacher_id, u.name AS teacher,
           u.email AS teacher_email
    FROM canvas.courses c JOIN canvas.enrollments e ON course_id = c.id
    JOIN canvas.users u ON u.id = user_id AND type = 'TeacherEnrollment'
    WHERE course_code ~ '^(PROJECTS|WRITING|SHEETS)-2026' AND c.workflow_state = 'available'
    ORDER BY 1
"""
LEARNERS = """
    SELECT u.id, u.name FROM canvas.enrollments JOIN canvas.users u ON u.id = user_id
    WHERE course_id = %(course_id)s AND type = 'StudentEnrollment' AND enrollment_state = 'active'
      AND u.id <> 1 ORDER BY 1
"""
# Each learner's part in the story, and how many hours after the moved deadline the work came in.
PARTS = {"graded": -70, "graded, late": 30, "corrected": -50, "early": -60, "on the dot": 0}
PARTS |= {"saved": -5, "just late": 0.25, "late": 26, "extended": 80, "pleading": 55, "weak": 140}


def prepare(scene):
    random, text = scene.random, scene.text
    course = random.choice(scene.query(COURSES))
    own, teacher = {"course_id": course["course_id"]}, course["teacher_id"]
    *people, absent = random.sample(scene.query(LEARNERS, course), len(PARTS) + 1)
    cast, penalty = dict(zip(PARTS, people, strict=True)), random.randint(2, 4)
    deadline = scene.now.replace(hour=18) - timedelta(random.choice([11, 12, 13]))
    due, extended = deadline - timedelta(2), deadline + timedelta(3)

    name, policy = text("Workshop", "Практикум"), text("Grading rules", "Правила оценивания")
    task = own | {"name": name, "due_at": due, "points_possible": 40, "position": 6}
    [assignment] = scene.insert("canvas.assignments", [task])
    page = {"url": "grading-rules", "title": policy, "body": text(*POLICY).format(penalty)}
    scene.insert("canvas.pages", [own | page | {"updated_at": due - timedelta(12)}])
    news = {"title": name, "message": text(*MOVED).format(f"{deadline:%Y-%m-%d %H:%M}")}
    scene.insert("canvas.announcements", [own | news | {"author_id": teacher, "posted_at": due}])

    marks = {}
    for person in sorted([*people, absent], key=lambda person: person["id"]):
        highest = (4, 3, 2) if person is cast["weak"] else (20, 12, 8)
        marks[person["id"]] = [person["name"], *(random.randint(n // 2, n) for n in highest)]
    for part, person in random.sample(list(cast.items()), len(cast)):
        moment = deadline + timedelta(hours=PARTS[part])
        work = own | {"assignment_id": assignment["id"], "user_id": person["id"], "attempt": 1}
        work |= {"submitted_at": moment, "late": moment > due, "workflow_state": "submitted"}
        work |= {"submission_type": "online_url", "url": f"https://docs.example/{person['id']}"}
        if part.startswith("graded"):
            score = sum(marks[person["id"]][1:])
            work |= {"workflow_state": "graded", "score": score, "grade": str(score)}
            work |= {"graded_at": moment + timedelta(hours=16), "grader_id": teacher}
        if part in COMMENTS:
            author = teacher if part == "extended" else person["id"]
            comment = text(*COMMENTS[part]).format(f"{extended:%Y-%m-%d %H:%M}")
            work["submission_comments"] = [{"author_id": author, "comment": comment}]
        scene.insert("canvas.submissions", [work])

    header = ["Employee ID", "Name", "Correctness", "Reasoning", "Clarity"]
    sheet = [header, *([number, *row] for number, row in marks.items())]
    scene.write("Marks.xlsx", scene.workbook({"Marks": sheet}))
    corrected = cast["corrected"]["id"]
    marks[corrected][2] = random.choice([n for n in range(6, 13) if n != marks[corrected][2]])
    body = text(*CORRECTION).format(corrected, marks[corrected][2])
    sender = f"{course['teacher']} <{course['teacher_email']}>"
    scene.add_mail(sender, text("Workshop marks", "Баллы за практикум"), body)
    scene.values.update(course, assignment=name, assignment_id=assignment["id"], policy=policy)
    scene.values.update(marks=marks, penalty=penalty, deadline=deadline, absent=absent["id"])
    scene.values.update(extended=extended, extended_for=cast["extended"]["id"])
