from datetime import timedelta

from .texts import MEETINGS, NOTICE

AGENTS = """
    SELECT "AGENT_ID" AS id, "AGENT_NAME" AS name, "EMAIL" AS email, "SKILL_LEVEL" AS skill,
           count(*) AS load, count(*) FILTER (WHERE "PRIORITY" IN ('critical', 'high')) AS urgent,
           bool_or("STATUS" = 'waiting') AS waiting
    FROM sf_data."SUPPORT_CENTER__PUBLIC__AGENTS"
    JOIN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" USING ("AGENT_ID")
    WHERE "TEAM" = 'first_line' AND "STATUS" <> 'resolved' AND "AGENT_ID" NOT IN (
        SELECT "EMPLOYEE_ID" FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
        WHERE "END_DATE" >= %s AND "START_DATE" <= %s
    ) GROUP BY 1 ORDER BY 1
"""
HEADS = """
    SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email
    FROM sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS" d
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = d."MANAGER_ID"
    ORDER BY "DEPARTMENT_NAME" <> %s, "EMPLOYEE_ID"
"""
TAKE_OVER = """
    UPDATE sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" SET "AGENT_ID" = %s
    WHERE "AGENT_ID" IN (%s, %s) AND "STATUS" <> 'resolved'
"""
REQUEST_LEAVE = """
    INSERT INTO sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    SELECT (SELECT max("REQUEST_ID") + 1 FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"),
           "EMPLOYEE_ID", 'unpaid', %(day)s, %(day)s, 1, %(status)s, %(day)s - 14, "MANAGER_ID"
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" WHERE "EMPLOYEE_ID" = %(id)s
"""


def prepare(scene):
    random, last_day = scene.random, scene.today + timedelta(3)
    agents = scene.query(AGENTS, [scene.today, last_day + timedelta(1)])
    leavers = [a for a in agents if a["waiting"] and 0 < a["urgent"] < a["load"]]
    leaver = leavers[scene.variant % len(leavers)]

    # Two colleagues are left with no tickets, so that skill and leave decide who gets the first.
    others = [agent for agent in agents if agent is not leaver and agent["load"] <= 4]
    junior = random.choice([agent for agent in others if agent["skill"] == "junior"])
    absent = random.choice([agent for agent in others if agent["skill"] != "junior"])
    scene.query(TAKE_OVER, [leaver["id"], junior["id"], absent["id"]])
    for agent, status in ((junior, "pending"), (absent, "approved")):
        scene.query(REQUEST_LEAVE, agent | {"day": last_day, "status": status})

    head, *peers = scene.query(HEADS, [scene.text("Customer Support", "Поддержка клиентов")])
    body = scene.text(*NOTICE)
    scene.add_mail(
        head,
        scene.text("Ticket handover", "Передача обращений"),
        f"{body.format(**leaver, day=last_day)}\n\n{head['name']}",
    )

    # The first gap is too short for the meeting, and the second just fits it.
    minutes = random.choice([45, 60])
    opening = start = scene.now.replace(hour=10, minute=0) + timedelta(random.choice([1, 2]))
    for title, gap in zip(scene.text(*MEETINGS), (minutes - 15, minutes, 0), strict=True):
        end = start + timedelta(minutes=random.choice([30, 45, 60, 90]))
        scene.add_event(title, start, end, attendees=[scene.owner, random.choice(peers)["email"]])
        start = end + timedelta(minutes=gap)
    scene.values.update(head=head["name"], day=opening.date(), minutes=minutes, opening=opening)
    scene.values.update(leaver=leaver["id"], leaver_email=leaver["email"], last_day=last_day)
