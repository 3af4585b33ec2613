from pytest_cowork import Mail, Pdf, Rounded, Sheet

PERSON = """
    SELECT "EMAIL" AS email, "EMPLOYEE_NAME" AS name, "ROLE" AS role, "HIRE_DATE" AS hired,
           "SALARY"::int AS salary
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" WHERE "EMPLOYEE_ID" = %s
"""
AVERAGE = """
    SELECT avg("NEW_SALARY") FROM generate_series(date '2025-03-01', '2026-02-01', '1 month') month,
    LATERAL (SELECT "NEW_SALARY" FROM sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY"
             WHERE "EMPLOYEE_ID" = %s AND "EFFECTIVE_DATE" <= month
             ORDER BY "EFFECTIVE_DATE" DESC LIMIT 1) in_force
"""
# The template's own sentences, which must stay.
KEPT = (
    ["confirms that the person named below is on its staff", "in roubles a month, before tax"],
    ["подтверждает, что этот сотрудник состоит в её штате", "в рублях за месяц, до вычета налогов"],
)


def expect(scene):
    text, values = scene.text, scene.values
    [person], [average] = (scene.query(sql, [values["person"]]) for sql in (PERSON, AVERAGE))
    number = values["register"][-1]["Number"] + 1
    facts = {
        text("Number", "Номер"): number,
        text("Date", "Дата"): scene.today,
        text("Bank", "Банк"): values["bank"],
        text("Employee", "Сотрудник"): person["name"],
        text("Position", "Должность"): person["role"],
        text("Employed since", "Работает с"): person["hired"],
        text("Present salary", "Текущий оклад"): person["salary"],
        text("Average salary", "Средний оклад"): Rounded(average["avg"], 0),
    }
    heading = text("Letter of employment", "Справка с места работы")
    row = {"Number": number, "Date": scene.today, "Employee ID": values["person"]}
    register = [*values["register"], row | {"Bank": values["bank"]}]
    subject = text("Your letter of employment", "Ваша справка с места работы")
    return [
        Pdf("Letter.pdf", headings=heading, states=[facts, *text(*KEPT)]),
        Sheet("Letters.xlsx", "Letters", register, key="Number", order_by="Number"),
        Mail(to=person["email"], subject=subject, attachments="Letter.pdf"),
    ]
