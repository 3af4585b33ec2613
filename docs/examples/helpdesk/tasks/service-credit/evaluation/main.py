from pytest_cowork import Reply

OWED = """
    SELECT sum(minutes_down) AS "Minutes", sum(minutes_down) * %(rate)s AS "Credit"
    FROM helpdesk.tickets WHERE customer = %(customer)s AND status = 'closed'
"""


def expect(scene):
    [owed] = scene.query(OWED, scene.values)
    return [Reply(states=owed)]
