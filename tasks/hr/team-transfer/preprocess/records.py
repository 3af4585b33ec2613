"""What the HR system holds of the people in the order."""

from datetime import date, timedelta

LEAVE = 'sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'
MOVE = """
    UPDATE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" SET "MANAGER_ID" = %s WHERE "EMPLOYEE_ID" = %s
"""
HAND_OVER = f"""
    UPDATE {LEAVE} SET "APPROVER_ID" = %s WHERE "EMPLOYEE_ID" = %s AND "STATUS" = 'pending'
"""
REQUEST = f"""
    INSERT INTO {LEAVE}
    SELECT max("REQUEST_ID") + 1, %s, 'unpaid', %s, %s, 2, 'pending', '2026-02-26', %s FROM {LEAVE}
"""


def request_leave(scene, person):
    """In late autumn, when nobody has any yet."""
    first = date(2026, 10, 5) + timedelta(weeks=scene.random.randrange(4))
    scene.query(REQUEST, [person["id"], first, first + timedelta(1), person["manager_id"]])


def enter(scene, person, manager, *, with_leave):
    for statement in (MOVE, HAND_OVER) if with_leave else (MOVE,):
        scene.query(statement, [manager["id"], person["id"]])
