from pytest_cowork import Rows

ROUTED = """
    SELECT id, login AS assignee FROM helpdesk.tickets JOIN helpdesk.engineers USING (topic)
    WHERE status = 'open' AND assignee IS NULL AND on_duty ORDER BY id
"""


def expect(scene):
    return [Rows("helpdesk.tickets", updated=scene.query(ROUTED))]
