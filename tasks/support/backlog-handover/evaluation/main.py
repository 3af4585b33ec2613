from datetime import timedelta

from pytest_cowork import Event, Rows, TextFile

TICKETS = """
    SELECT "TICKET_ID" AS id, "PRIORITY" IN ('critical', 'high') AS urgent
    FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    WHERE "AGENT_ID" = %(leaver)s AND "RESOLVED_AT" IS NULL
    ORDER BY array_position(ARRAY['critical', 'high', 'medium', 'low'], "PRIORITY"), "CREATED_AT"
"""
COLLEAGUES = """
    SELECT a."AGENT_ID" AS id, a."AGENT_NAME" AS name, a."EMAIL" AS email,
           a."SKILL_LEVEL" = 'junior' AS junior,
           (SELECT count(*) FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
            WHERE "AGENT_ID" = a."AGENT_ID" AND "RESOLVED_AT" IS NULL) AS load
    FROM sf_data."SUPPORT_CENTER__PUBLIC__AGENTS" a
    JOIN sf_data."SUPPORT_CENTER__PUBLIC__AGENTS" leaver USING ("TEAM")
    WHERE leaver."AGENT_ID" = %(leaver)s AND a."AGENT_ID" <> %(leaver)s AND a."ACTIVE"
      AND a."AGENT_ID" NOT IN (
          SELECT "EMPLOYEE_ID" FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
          WHERE "STATUS" = 'approved' AND "START_DATE" <= %(last_day)s AND "END_DATE" >= %(today)s
      )
"""
FIRST_FREE = """
    SELECT min(start) AS start
    FROM generate_series(%(opening)s, %(opening)s + interval '8 hours', interval '5 minutes') start
    WHERE NOT EXISTS (
        SELECT FROM gcal.events WHERE status IS DISTINCT FROM 'cancelled'
           AND start_datetime < start + %(length)s AND end_datetime > start
    )
"""


def expect(scene):
    length = timedelta(minutes=scene.values["minutes"])
    values = scene.values | {"today": scene.today, "length": length}
    colleagues, heirs = scene.query(COLLEAGUES, values), {}
    for ticket in scene.query(TICKETS, values):
        able = (agent for agent in colleagues if not (ticket["urgent"] and agent["junior"]))
        heirs[ticket["id"]] = heir = min(able, key=lambda agent: (agent["load"], agent["id"]))
        heir["load"] += 1
    start = scene.query(FIRST_FREE, values)[0]["start"]
    return [
        Rows(
            "sf_data.SUPPORT_CENTER__PUBLIC__TICKETS",
            updated=[{"TICKET_ID": ticket, "AGENT_ID": to["id"]} for ticket, to in heirs.items()],
        ),
        TextFile(
            "handover.md",
            states={scene.text("Tickets handed over", "Передано обращений"): len(heirs)}
            | {ticket: to["name"] for ticket, to in heirs.items()},
        ),
        Event(
            summary=scene.text("Ticket handover", "Передача обращений"),
            start=start,
            end=start + length,
            attendees=sorted({values["leaver_email"], *(to["email"] for to in heirs.values())}),
        ),
    ]
