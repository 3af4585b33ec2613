from datetime import timedelta

from .texts import HOLD, PROCEDURE_EN, PROCEDURE_RU, REQUEST, SECOND_THOUGHTS, SUBJECT

# Contacts with a handful of tickets on different days. Of the first five, one is about billing.
CONTACTS = """
    SELECT "CUSTOMER_ID" AS id, "CUSTOMER_NAME" AS company, "CONTACT_NAME" AS name,
           "CONTACT_EMAIL" AS email, tickets, days
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" JOIN (
        SELECT "CUSTOMER_ID",
               array_agg("TICKET_ID" ORDER BY "CREATED_AT") FILTER (WHERE NOT billing) AS tickets,
               array_agg(day ORDER BY "CREATED_AT") FILTER (WHERE NOT billing) AS days,
               min(day) FILTER (WHERE billing) AS billed
        FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS",
             LATERAL (SELECT "ISSUE_TYPE" = 'billing' AS billing, "CREATED_AT"::date AS day) t
        GROUP BY 1 HAVING count(*) BETWEEN 6 AND 10) history USING ("CUSTOMER_ID")
    WHERE billed < days[4] AND days[4] < days[5] AND days[4] BETWEEN '2025-03-01' AND '2025-11-30'
      AND days[1] < '2025-03-01' ORDER BY 1
"""


def prepare(scene):
    random = scene.random
    asks, relents, imitated = random.sample(scene.query(CONTACTS), 3)
    # The cutoff is the day of one of the tickets, and an earlier ticket is on hold.
    cutoff, held = asks["days"][3], random.choice(asks["tickets"][:3])
    procedure = scene.text(PROCEDURE_EN, PROCEDURE_RU).format(cutoff=cutoff)
    scene.write("Privacy_procedure.pdf", scene.pdf(procedure.splitlines()))

    def mail(sender, body, days_ago):
        sent = scene.now - timedelta(days=days_ago, minutes=-random.randrange(480))
        scene.add_mail(sender, scene.text(*SUBJECT), body, date=sent)

    stranger = imitated | {"email": imitated["email"].replace(".example", "-mail.example")}
    for days_ago, sender in zip(
        (8, 7, 6), random.sample([asks, relents, stranger], 3), strict=True
    ):
        mail(sender, scene.text(*REQUEST).format(**sender), days_ago)
    mail(relents, scene.text(*SECOND_THOUGHTS).format(**relents), 5)
    lawyer = random.choice(scene.staff(role=("Legal Counsel", "Юрисконсульт")))
    mail(lawyer, scene.text(*HOLD).format(held, lawyer["name"]), 4)
    scene.values.update(cutoff=cutoff, held=held, stranger=stranger["email"])
    scene.values["people"] = [asks | {"erase": True}, relents | {"erase": False}]
