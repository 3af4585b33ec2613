from datetime import date, timedelta

from .texts import AMENDMENT, POLICY_EN, POLICY_RU, WISH

# Teams outside the head office in which every clause of the policy will decide somebody's raise.
TEAMS = """
    WITH staff AS (
        SELECT e.*, "RATING", "STATUS" = 'active' AND "RATING" > 2 AS rated,
               "HIRE_DATE" >= '2025-01-01' AS recent,
               EXISTS (SELECT FROM sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY"
                       WHERE "EMPLOYEE_ID" = e."EMPLOYEE_ID" AND "CHANGE_REASON" = 'promotion'
                         AND "EFFECTIVE_DATE" >= '2025-10-01') AS promoted
        FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e
        LEFT JOIN sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS" r
          ON r."EMPLOYEE_ID" = e."EMPLOYEE_ID" AND "PERIOD" = '2025-H2')
    SELECT "DEPARTMENT" AS department, "OFFICE" AS office,
           date_trunc('month', max("HIRE_DATE") FILTER (WHERE rated))::date AS cutoff,
           max("SALARY") FILTER (WHERE rated AND "RATING" = 5 AND NOT (promoted OR recent)) AS top
    FROM staff WHERE "OFFICE" <> %s GROUP BY 1, 2
    HAVING count(*) FILTER (WHERE "STATUS" = 'active') BETWEEN 12 AND 40
       AND bool_or("STATUS" = 'terminated') AND bool_or("STATUS" = 'active' AND "RATING" < 3)
       AND bool_or(rated AND recent) AND bool_or(rated AND promoted AND NOT recent)
       AND count(DISTINCT "RATING") FILTER (WHERE rated AND NOT promoted AND NOT recent) = 3
    ORDER BY min("EMPLOYEE_ID")
"""
HEAD = """
    SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email
    FROM sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS" d
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = d."MANAGER_ID"
    WHERE "DEPARTMENT_NAME" = %s
"""


def prepare(scene):
    random, hr = scene.random, scene.text("Human Resources", "Персонал")
    team = random.choice(scene.query(TEAMS, [scene.text("Moscow", "Москва")]))
    [author], [head] = (scene.query(HEAD, [name]) for name in (hr, team["department"]))
    five, four, three = random.randint(10, 13), random.randint(6, 8), random.randint(3, 4)
    cap = int(team["top"] * five / 100 - 1) // 500 * 500
    start = date(2026, random.choice([4, 5, 6]), 1)
    rules = team | {"five": five, "four": four, "three": three, "cap": cap, "start": start}

    old_cap, new_cap = (f"{n:,}".replace(",", scene.text(",", " ")) for n in (cap + 3000, cap))
    adopted = rules | {"four": four + 1, "cap": old_cap, "hr": hr}
    for name, day in (("start", start), ("cutoff", team["cutoff"])):
        adopted[name] = scene.text(f"{day.day} {day:%B %Y}", f"{day:%d.%m.%Y}")
    policy = scene.text(POLICY_EN, POLICY_RU).format(**adopted)
    scene.write("Pay_policy.docx", scene.document(policy.splitlines()))
    for sender, prefix, body, age in (
        (author, "", scene.text(*AMENDMENT).format(four, new_cap), 7),
        (head, "Re: ", scene.text(*WISH).format(three + 1), 5),
    ):
        scene.add_mail(
            sender,
            prefix + scene.text("Pay review", "Пересмотр окладов"),
            f"{body}\n\n{sender['name']}",
            date=scene.now - timedelta(age),
            read=True,
        )
    scene.values.update(rules, head=head["email"])
