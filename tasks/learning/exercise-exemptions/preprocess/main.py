from datetime import timedelta

from . import texts
from .cases import cases
from .records import LEAVE, add_leave, excuse

COURSE = "SELECT id, name FROM canvas.courses WHERE course_code = 'PROJECTS-2026-01'"
TASKS = (
    "SELECT id, name, due_at::date AS due FROM canvas.assignments WHERE course_id = %s ORDER BY 1"
)
STUDENTS = "SELECT user_id FROM canvas.enrollments WHERE course_id = %s AND type ^@ 'Student'"
NO_LEAVE = f"""DELETE FROM {LEAVE} WHERE "EMPLOYEE_ID" = ANY(%s) AND "END_DATE" >= '2026-01-01'"""
NO_WORK = "DELETE FROM canvas.submissions WHERE assignment_id = %s AND user_id = %s"


def prepare(scene):
    random, text, [course] = scene.random, scene.text, scene.query(COURSE)
    tasks, days = scene.query(TASKS, [course["id"]]), random.randint(6, 8)
    enrolled = {row["user_id"] for row in scene.query(STUDENTS, [course["id"]])}
    parts = random.sample(list(cases(days).items()), len(cases(days)))
    people = random.sample([each for each in scene.staff() if each["id"] in enrolled], len(parts))
    scene.query(NO_LEAVE, [[person["id"] for person in people]])
    requests, responses, questions = {}, [], text(*texts.QUESTIONS)
    for (part, (step, *leave)), person in zip(parts, people, strict=True):
        task, who = tasks[step], person["id"]
        requests[part] = {"user_id": who, "assignment_id": task["id"], "course_id": course["id"]}
        scene.query(NO_WORK, [task["id"], who])
        add_leave(
            scene, person, task["due"], *leave, "cancelled" if part == "cancelled" else "approved"
        )
        if part == "second exemption":
            add_leave(scene, person, tasks[0]["due"], "sick", -2, 0, "approved")
            scene.query(NO_WORK, [tasks[0]["id"], who])
            excuse(scene, requests[part] | {"assignment_id": tasks[0]["id"]}, days_ago=40)
        if part in texts.MAILS:
            scene.add_mail(person, *text(*texts.MAILS[part]))
        if part != "final":
            sent = {
                "email": person["email"],
                "date": scene.now - timedelta(3, hours=-len(responses)),
            }
            responses.append(sent | dict(zip(questions, (str(who), task["name"]), strict=True)))
    excuse(scene, requests["granted before"], days_ago=1)
    scene.add_form(text(*texts.FORM), [{"title": title} for title in questions], responses)

    title, rules = text(*texts.TITLE), text(*texts.RULES)
    old = text(*texts.SUPERSEDED) + rules[rules.index("\n") :].format(days=days + 3)
    page = scene.add_article(
        "HR", title, rules.format(days=days), labels="policy", date=scene.now - timedelta(25)
    )
    below = scene.add_article(
        "HR", f"{title} (2025)", old, labels="superseded", date=scene.now - timedelta(445)
    )
    scene.query("UPDATE teamly.pages SET parent_id = %s WHERE id = %s", [page, below])
    scene.values.update(course=course["name"], form=text(*texts.FORM), final=tasks[4]["name"])
    scene.values.update(asker=requests["final"]["user_id"], requests=requests, days=days)
