from pytest_cowork import Document, Mail, Reply, Rows

TICKETS = """
    SELECT "TICKET_ID" AS "Ticket ID", "CREATED_AT"::date AS "Created",
           CASE WHEN %(erase)s AND "CREATED_AT"::date <= %(cutoff)s AND "ISSUE_TYPE" <> 'billing'
                 AND "TICKET_ID" <> %(held)s THEN 'erased' ELSE 'kept' END AS "Name status"
    FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" WHERE "CUSTOMER_ID" = %(id)s ORDER BY 1
"""


def expect(scene):
    text, checks, erased = scene.text, [], []
    for person in scene.values["people"]:
        tickets, path = scene.query(TICKETS, scene.values | person), f"data_{person['id']}.docx"
        erased += [row["Ticket ID"] for row in tickets if row["Name status"] == "erased"]
        checks += [
            Document(path, table=tickets, key="Ticket ID"),
            Mail(to=person["email"], subject=text("Your data", "Ваши данные"), attachments=path),
        ]
    changes = [{"TICKET_ID": ticket, "REPORTER": "erased"} for ticket in erased]
    return [
        *checks,
        Rows("sf_data.SUPPORT_CENTER__PUBLIC__TICKETS", updated=changes),
        Reply(states={text("Declined", "Отклонено"): scene.values["stranger"]}),
    ]
