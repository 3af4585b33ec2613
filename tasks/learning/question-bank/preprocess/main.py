from datetime import timedelta

from . import texts

COURSE = """
    SELECT c.id, course_code, u.name, email FROM canvas.courses c
    JOIN canvas.enrollments ON course_id = c.id JOIN canvas.users u ON u.id = user_id
    WHERE course_code = 'PRODUCTS-2026-04'
"""
PRODUCTS = """
    SELECT "PRODUCT_NAME" AS name, "SUPPLIER_NAME" AS supplier
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID")
    WHERE "STATUS" = 'active' ORDER BY "PRODUCT_ID"
"""


def prepare(scene):
    random, text, [course] = scene.random, scene.text, scene.query(COURSE)
    questions = _draw(scene, 11)
    wrong, dropped, restored, *drafts = random.sample(questions, 5)
    blocks = [f"# {text(*texts.QUIZ)}"]
    for each in questions:
        marked = each["answer"] % 3 + 1 if each is wrong else each["answer"]
        key = text(*texts.KEY).format(
            marked, each["points"], text(*texts.STATUS[each not in drafts])
        )
        options = [f"{number}) {option}" for number, option in enumerate(each["options"], 1)]
        blocks += [f"## {each['code']}", each["text"], *options, key]
    scene.write("Question_bank.docx", scene.document(blocks))

    restored["points"] = random.randint(5, 6)
    facts = {"wrong": wrong["code"], "dropped": dropped["code"], "restored": restored["code"]}
    facts |= {"answer": wrong["answer"], "points": restored["points"]}
    for days, mail in ((5, texts.ERRATUM), (4, texts.AFTERTHOUGHT)):
        subject, body = text(*mail)
        scene.add_mail(
            course, subject, body.format(**facts), date=scene.now - timedelta(days, hours=-3)
        )

    empty = {"course_id": course["id"], "title": text(*texts.QUIZ), "points_possible": 0}
    [quiz] = scene.insert("canvas.quizzes", [empty | {"published": False}])
    scene.values.update(quiz=quiz["title"], code=course["course_code"], author=course["name"])
    kept = [each for each in questions if each not in (dropped, *drafts)]
    scene.values.update(quiz_id=quiz["id"], questions=kept)


def _draw(scene, count):
    random, products, questions = scene.random, scene.query(PRODUCTS), []
    suppliers = list(dict.fromkeys(product["supplier"] for product in products))
    numbers = sorted(random.sample(range(10, 100), count))
    for number, product in zip(numbers, random.sample(products, count), strict=True):
        options = random.sample([name for name in suppliers if name != product["supplier"]], 2)
        answer = random.randint(1, 3)
        options.insert(answer - 1, product["supplier"])
        asked = {"code": f"Q-{number}", "text": scene.text(*texts.QUESTION).format(product["name"])}
        questions.append(
            asked | {"options": options, "answer": answer, "points": random.randint(1, 4)}
        )
    return questions
