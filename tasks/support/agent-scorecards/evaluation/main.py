from decimal import Decimal

from pytest_cowork import Mail, Rounded, Slides

AGENTS = """
    SELECT "AGENT_NAME" AS name, "SKILL_LEVEL" AS level, count(*) AS resolved,
           avg("CUSTOMER_SATISFACTION") AS rating,
           (array_agg("TICKET_ID" ORDER BY "CUSTOMER_SATISFACTION", "RESOLVED_AT" DESC))[1] AS worst
    FROM sf_data."SUPPORT_CENTER__PUBLIC__AGENTS"
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = "AGENT_ID"
    JOIN sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" USING ("AGENT_ID")
    WHERE "MANAGER_ID" = %(lead_id)s AND "TEAM" = 'first_line' AND "ACTIVE"
      AND "RESOLVED_AT"::date BETWEEN %(first)s AND %(last)s
    GROUP BY "AGENT_ID", 1, 2 ORDER BY "AGENT_ID"
"""
DECK = "Scorecards.pptx"


def expect(scene):
    text, agents = scene.text, scene.query(AGENTS, scene.values)
    first_line = (row for row in scene.values["targets"] if row["Team"] == "first_line")
    targets = {row["Skill level"]: row["Tickets to resolve"] for row in first_line}
    checks = [Slides(DECK, titles=[agent["name"] for agent in agents])]
    for agent in agents:
        percent = Decimal(100) * agent["resolved"] / targets[agent["level"]]
        facts = {
            text("Resolved", "Решено"): agent["resolved"],
            text("Percent of target", "Процент плана"): Rounded(percent, 0),
            text("Average rating", "Средняя оценка"): Rounded(agent["rating"], 2),
        }
        notes = {text("Discuss", "Обсудить"): agent["worst"]}
        checks.append(Slides(DECK, slide=agent["name"], states=facts, notes=notes))
    subject = text("Scorecards", "Карточки сотрудников")
    return [*checks, Mail(to=scene.values["address"], subject=subject, attachments=DECK)]
