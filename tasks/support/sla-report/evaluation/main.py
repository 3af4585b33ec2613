from decimal import Decimal

from pytest_cowork import Document, Mail, Rounded, Sheet

GROUPS = """
    SELECT "{field}" AS name, count(*) AS tickets, avg("RESPONSE_TIME_HOURS") AS hours,
           count(*) FILTER (WHERE "RESPONSE_TIME_HOURS" <= "RESPONSE_TARGET_HOURS") AS met
    FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    JOIN sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES" USING ("PRIORITY")
    WHERE to_char("CREATED_AT", 'YYYY-MM') = %s GROUP BY 1 ORDER BY 1
"""
HEAD = """
    SELECT "EMAIL" AS email FROM sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS" d
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = d."MANAGER_ID"
    WHERE "DEPARTMENT_NAME" = %s
"""


def expect(scene):
    values, text = scene.values, scene.text
    groups = scene.query(GROUPS.format(field=values["field"]), [values["month"]])
    [head] = scene.query(HEAD, [text("Customer Support", "Поддержка клиентов")])
    rows = [
        {
            values["column"]: group["name"],
            "Tickets": group["tickets"],
            "On time": group["met"],
            "Percent on time": Rounded(Decimal(100) * group["met"] / group["tickets"], 1),
            "Average hours": Rounded(group["hours"], 2),
        }
        for group in groups
    ]
    tickets, met = (sum(group[count] for group in groups) for count in ("tickets", "met"))
    weakest = min(groups, key=lambda group: group["met"] / group["tickets"])
    label = text("On time overall", "Доля своевременных ответов")
    overall = {label: Rounded(Decimal(100) * met / tickets, 1)}
    facts = {
        text("Month", "Месяц"): values["month"],
        text("Tickets received", "Поступило обращений"): tickets,
        text("Answered late", "Ответов с опозданием"): tickets - met,
        text("Worst result", "Худший результат"): weakest["name"],
    }
    return [
        Sheet("SLA.xlsx", "Response", rows, key=values["column"]),
        Document("Memo.docx", states=facts | overall, headings=values["headings"]),
        Mail(
            to=head["email"],
            subject=f"{text('First response', 'Первый ответ')} {values['month']}",
            states=overall,
            attachments=["SLA.xlsx", "Memo.docx"],
        ),
    ]
