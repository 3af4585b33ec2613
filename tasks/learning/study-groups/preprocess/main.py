from datetime import timedelta

RUNNING = "SHEETS-2026-02"
PEOPLE = """
    SELECT u.id, email, e.id IS NOT NULL AS studying FROM canvas.users u
    LEFT JOIN canvas.enrollments e ON user_id = u.id AND type = 'StudentEnrollment'
         AND course_id = (SELECT id FROM canvas.courses WHERE course_code = %s)
    WHERE workflow_state = 'registered' AND u.id <> 1 AND title = ANY(%s) ORDER BY 1
"""
ROLES = (["Accountant", "Buyer"], ["Бухгалтер", "Менеджер по закупкам"])
GROUPS = (("Monday", "Wednesday", "Friday"), ("Понедельник", "Среда", "Пятница"))
QUESTIONS = (("First choice", "Second choice"), ("Основная группа", "Запасная группа"))
# First and second choices, in the order of the queue. Groups P and Q fill up, and R does not.
QUEUE = ["PQ", "QR", "PR", "RP", "PQ", "PQ", "QP", "QR", "PQ", "P", "RQ", "QP", "PR"]


def prepare(scene):
    random, text = scene.random, scene.text
    people, extra = scene.query(PEOPLE, [RUNNING, text(*ROLES)]), random.randint(0, 2)
    queue = ["PR"] * extra + QUEUE
    seated, *cast = random.sample([p for p in people if not p["studying"]], len(queue) + 1)
    parts = dict(zip(random.sample("PQR", 3), text(*GROUPS), strict=True))
    seats = {"P": 4 + extra, "Q": 3, "R": random.randint(5, 7)}

    table, ids = [["Group", "Course code", "Seats"]], {}
    for letter, (part, day) in zip("ABC", parts.items(), strict=True):
        course = {"name": f"{text('Spreadsheet clinic', 'Практикум по таблицам')} ({day})"}
        course |= {
            "course_code": f"CLINIC-{letter}",
            "workflow_state": "unpublished",
            "account_id": 1,
        }
        ids[part] = scene.insert("canvas.courses", [course])[0]["id"]
        table.append([day, course["course_code"], seats[part]])
    scene.write("Clinic_groups.xlsx", scene.workbook({"Groups": table}))
    student = dict.fromkeys(["type", "role"], "StudentEnrollment") | {"enrollment_state": "active"}
    scene.insert("canvas.enrollments", [student | {"course_id": ids["P"], "user_id": seated["id"]}])

    # The earliest response is replaced by the last, and the next comes from a running student.
    wishes = list(zip(cast, queue, strict=True))
    sent = [(cast[-1], "PQ"), (random.choice([p for p in people if p["studying"]]), "PQ"), *wishes]
    titles, responses = text(*QUESTIONS), []
    for at, (person, choices) in enumerate(sent):
        answers = dict(zip(titles, map(parts.get, choices), strict=False))
        moment = scene.now - timedelta(days=5, minutes=-31 * at)
        responses.append(answers | {"email": person["email"], "date": moment})
    form = text("Spreadsheet clinic sign-up", "Запись на практикум по таблицам")
    scene.add_form(
        form, [{"title": title, "options": text(*GROUPS)} for title in titles], responses
    )
    scene.values.update(
        form=form, running=RUNNING, seats={ids[part]: seats[part] for part in parts}
    )
    scene.values["queue"] = [(p["id"], [ids[part] for part in choices]) for p, choices in wishes]
