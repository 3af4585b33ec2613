# Days on which the team resolved something, so that both ends of the period count.
DAYS = """
    SELECT DISTINCT "RESOLVED_AT"::date AS day FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    WHERE "AGENT_ID" = ANY(%s) AND "RESOLVED_AT"::date BETWEEN %s AND %s ORDER BY 1
"""
# The team gets a first-line agent who has left, and who must have no slide.
LEAVER = """
    UPDATE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" SET "MANAGER_ID" = %s WHERE "EMPLOYEE_ID" = (
        SELECT min("AGENT_ID") FROM sf_data."SUPPORT_CENTER__PUBLIC__AGENTS"
        WHERE "TEAM" = 'first_line' AND NOT "ACTIVE")
"""
LEVELS = ("junior", "middle", "senior")


def prepare(scene):
    random = scene.random
    lead = random.choice(scene.staff(role=("Support Team Lead", "Руководитель группы поддержки")))
    scene.query(LEAVER, [lead["id"]])
    team = scene.staff(manager_id=lead["id"], role=("Support Specialist", "Специалист поддержки"))
    ids = [agent["id"] for agent in team]
    first = random.choice(scene.query(DAYS, [ids, "2025-12-01", "2025-12-12"]))["day"]
    last = random.choice(scene.query(DAYS, [ids, "2026-02-24", "2026-03-06"]))["day"]

    targets = [
        {"Team": line, "Skill level": level, "Tickets to resolve": target}
        for line, usual in (("second_line", range(5, 12)), ("first_line", range(16, 28)))
        for level, target in zip(LEVELS, sorted(random.sample(usual, 3)), strict=True)
    ]
    scene.write("Targets.xlsx", scene.workbook({"Targets": targets}))
    scene.values.update(lead=lead["name"], lead_id=lead["id"], first=first, last=last)
    scene.values.update(address=lead["email"], targets=targets)
