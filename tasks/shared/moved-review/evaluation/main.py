from datetime import timedelta

from pytest_cowork import Event, Mail

GUESTS = """
    SELECT email FROM gcal.events, jsonb_to_recordset(attendees) guest (email text)
    WHERE id = %s AND email <> %s
"""


def expect(scene):
    values = scene.values
    start, end = (values[edge] + timedelta(hours=values["hours"]) for edge in ("start", "end"))
    guests = [row["email"] for row in scene.query(GUESTS, [values["event"], scene.owner])]
    subject, label = scene.text(
        ("Meeting moved", "New start"), ("Встреча перенесена", "Новое начало")
    )
    return [
        Event(id=values["event"], start=start, end=end),
        Mail(to=guests, subject=subject, states={label: start.time()}),
    ]
