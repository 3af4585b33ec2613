CLEAR = """
    DELETE FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    WHERE "EMPLOYEE_ID" = ANY(%s) AND "START_DATE" <= %s AND "END_DATE" >= %s
"""
DAY_OFF = """
    INSERT INTO sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    SELECT (SELECT max("REQUEST_ID") + 1 FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"),
           "EMPLOYEE_ID", 'unpaid', %(day)s, %(day)s, 1, %(status)s, '2026-02-27', "MANAGER_ID"
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" WHERE "EMPLOYEE_ID" = %(id)s
"""


def replace_leave(scene, agents, week, days_off):
    """Makes `days_off`, each an agent, a day and a status, these agents' only leave that week."""
    scene.query(CLEAR, [[agent["id"] for agent in agents], week[-1], week[0]])
    for agent, day, status in scene.random.sample(days_off, len(days_off)):
        scene.query(DAY_OFF, {"id": agent["id"], "day": day, "status": status})
