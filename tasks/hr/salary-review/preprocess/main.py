from datetime import date, timedelta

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
POLICY_EN = """\
# Pay review policy for 2026
Adopted on 16 February 2026. Only the head of the {hr} department may amend it, and does so by mail.
## The raise
New salaries are paid from {start}. The raise is a percentage of the current monthly salary, \
set by the rating in the review for the second half of 2025:
- Rating 5: {five}%
- Rating 4: {four}%
- Rating 3: {three}%
- A rating below 3, or no review for that half-year: no raise
## Exceptions
- Staff hired on or after {cutoff} get no raise.
- Staff promoted on or after 1 October 2025 get half the percentage. No other change of pay \
matters.
## Rounding and cost
Each raise is rounded up to a multiple of 100 roubles. No raise may exceed {cap} roubles a month: \
any above that is cut to it.
The cost in 2026 is the sum of the raises over all the months of 2026 in which they are paid, \
with no taxes or contributions added."""
POLICY_RU = """\
# Положение о пересмотре окладов в 2026 году
Принято 16.02.2026. Изменить его может только руководитель подразделения «{hr}» своим письмом.
## Прибавка
Новые оклады действуют с {start}. Прибавка считается в процентах от нынешнего месячного оклада \
и зависит от оценки за второе полугодие 2025 года:
- Оценка 5: {five}%
- Оценка 4: {four}%
- Оценка 3: {three}%
- Оценка ниже 3 или нет оценки за это полугодие: без прибавки
## Исключения
- Принятым на работу {cutoff} или позже прибавка не положена.
- Повышенным в должности 01.10.2025 или позже процент уменьшается вдвое. Прочие изменения оклада \
значения не имеют.
## Округление и затраты
Каждая прибавка округляется вверх до суммы, кратной 100 рублям. При этом прибавка не может \
превышать {cap} рублей в месяц: всё, что выше, снижается до этой суммы.
Затраты в 2026 году — это сумма прибавок за все месяцы 2026 года, в которые они выплачиваются, \
без учёта налогов и страховых взносов."""
AMENDMENT = (
    "Colleagues,\n\nThe policy changes in two places. Rating 4 now earns {}%, and no raise "
    "may exceed {} roubles a month. The rest stands.",
    "Коллеги!\n\nВ положении два изменения. Оценка 4 теперь даёт {}%, а прибавка не может "
    "превышать {} рублей в месяц. Остальное в силе.",
)
WISH = (
    "Hello,\n\nTo my mind that is too little for the solid middle. Rating 3 should earn {}%.",
    "Добрый день!\n\nПо-моему, крепким середнякам этого мало. Оценка 3 должна давать {}%.",
)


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
            f"{sender['name']} <{sender['email']}>",
            prefix + scene.text("Pay review", "Пересмотр окладов"),
            f"{body}\n\n{sender['name']}",
            date=scene.now - timedelta(age),
            read=True,
        )
    scene.values.update(rules, head=head["email"])
