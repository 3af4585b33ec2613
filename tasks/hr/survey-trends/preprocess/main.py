from .texts import RULES, TITLE

# How many of each department answered the question, in the year in which fewer did.
FEWEST = """
    SELECT name, min(answered) AS answered FROM (
        SELECT answers ->> (prefix || 'department') AS name, min(r.id) AS first,
               count(answers ->> (prefix || %s)) AS answered
        FROM gform.responses r, concat('ss', right(form_id, 2), '-') prefix
        WHERE form_id ^@ 'staff-survey' GROUP BY form_id, 1) years
    GROUP BY 1 HAVING count(*) = 2 ORDER BY min(first)
"""
QUESTION = "SELECT title FROM gform.questions WHERE id = 'ss26-' || %s"


def prepare(scene):
    random = scene.random
    key = random.choice(["workload", "manager", "recommend"])
    sizes = {row["name"]: row["answered"] for row in scene.query(FEWEST, [key])}
    least = random.choice([size for size in sizes.values() if 5 <= size <= 7])
    small = sorted((name for name in sizes if sizes[name] < least), key=sizes.get)
    departments = [
        small.pop(),  # The nearest miss.
        random.choice(small),
        random.choice([name for name in sizes if sizes[name] == least]),  # Just enough.
        *random.sample([name for name in sizes if sizes[name] > least], 4),
    ]
    random.shuffle(departments)

    rules = scene.text(*RULES).format(least=least)
    scene.add_article("HR", scene.text(*TITLE), rules, labels="policy")
    lead = random.choice(scene.staff(role=("HR Team Lead", "Руководитель кадровой группы")))
    scene.values.update(key=key, least=least, departments=departments)
    scene.values.update(lead=lead["name"], address=lead["email"])
    scene.values["question"] = scene.query(QUESTION, [key])[0]["title"]
