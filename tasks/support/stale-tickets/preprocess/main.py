from datetime import timedelta

# Tickets that were answered long enough ago to have had all their reminders since.
TICKETS = """
    SELECT "TICKET_ID" AS id FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    WHERE "STATUS" = %s AND ("PRIORITY" = 'critical') = %s AND "FIRST_RESPONSE_AT" < '2026-02-17'
    ORDER BY 1
"""


def prepare(scene):
    random = scene.random
    days = random.randint(5, 8)
    # A ticket's status, whether it is critical, and how many days ago its reminders were sent.
    cases = {
        "just long enough": ("waiting", False, [days + 6, days]),
        "long silent": ("waiting", False, [20, days + random.randint(3, 6)]),
        "reminded three times": ("waiting", False, [19, 15, days + random.randint(1, 4)]),
        "a day short": ("waiting", False, [days + 7, days - 1]),
        "reminded again lately": ("waiting", False, [20, 14, 4]),
        "reminded once": ("waiting", False, [18]),
        "critical": ("waiting", True, [19, 13]),
        "has answered": ("in_progress", False, [18, 12]),
    }
    reminders = {}
    for status, critical, ages in cases.values():
        free = [row["id"] for row in scene.query(TICKETS, [status, critical])]
        ticket = random.choice([each for each in free if each not in reminders])
        reminders[ticket] = [scene.today - timedelta(age) for age in ages]
    log = sorted([day, ticket] for ticket, sent in reminders.items() for day in sent)
    scene.add_spreadsheet("Customer reminders", {"Log": [["Sent", "Ticket ID"], *log]})
    scene.values.update(days=days, reminders=reminders)
