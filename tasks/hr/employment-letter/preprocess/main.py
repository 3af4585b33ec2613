from datetime import date, timedelta

from .texts import BANKS, REQUEST, SUBJECT, TEMPLATE_EN, TEMPLATE_RU

# People with a namesake, whose salary changed within the twelve months.
APPLICANTS = """
    SELECT "EMPLOYEE_ID" AS id, "EMPLOYEE_NAME" AS name, "EMAIL" AS email
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e
    WHERE "STATUS" = 'active' AND "HIRE_DATE" < '2025-01-01'
      AND "EMPLOYEE_NAME" IN (SELECT "EMPLOYEE_NAME" FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
                              GROUP BY 1 HAVING count(*) > 1)
      AND "EMPLOYEE_ID" IN (SELECT "EMPLOYEE_ID" FROM sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY"
                            WHERE "EFFECTIVE_DATE" > '2025-03-01')
    ORDER BY 1
"""


def prepare(scene):
    random, banks = scene.random, [scene.text(*bank) for bank in BANKS]
    person, bank = random.choice(scene.query(APPLICANTS)), random.choice(banks)
    body = scene.text(*REQUEST).format(bank=bank, name=person["name"])
    scene.add_mail(person, scene.text(*SUBJECT), body)
    template = scene.text(TEMPLATE_EN, TEMPLATE_RU).splitlines()
    scene.write("Letter_template.docx", scene.document(template))

    first = random.randrange(210, 790)
    settled = [each for each in scene.staff() if each["hired"].year < 2026]
    register = [
        {
            "Number": first + week,
            "Date": date(2026, 1, 14) + timedelta(weeks=week, days=random.randrange(3)),
            "Employee ID": each["id"],
            "Bank": random.choice(banks),
        }
        for week, each in enumerate(random.sample(settled, 7))
    ]
    scene.write("Letters.xlsx", scene.workbook({"Letters": register}))
    scene.values.update(person=person["id"], bank=bank, register=register)
