from datetime import timedelta

from pytest_cowork import Document, Event

FREE = """
    SELECT slot FROM generate_series(
        %(day)s + time '10:00', %(day)s + time '20:00', interval '1 minute') AS slot
    WHERE NOT EXISTS (
        SELECT FROM gcal.events WHERE status <> 'cancelled'
          AND (start_datetime, end_datetime) OVERLAPS (slot::timestamptz, %(length)s))
    ORDER BY 1
"""


def expect(scene):
    length, taken, events = timedelta(minutes=scene.values["minutes"]), {}, []
    for hire in scene.values["hires"]:
        slots = (row["slot"] for row in scene.query(FREE, {"day": hire["day"], "length": length}))
        start = next(s for s in slots if all(abs(s - other) >= length for other in taken))
        taken[start] = {
            "Name": hire["name"],
            "Start date": hire["day"],
            "Meeting time": start.time(),
            "Manager email": hire["manager"],
        }
        title = f"{scene.text('First day', 'Первый день')}: {hire['name']}"
        guests = [hire["email"], hire["manager"]]
        events.append(Event(summary=title, start=start, end=start + length, attendees=guests))
    plan = Document(
        "Onboarding.docx",
        headings=[scene.text("Onboarding plan", "План адаптации")],
        table=[taken[start] for start in sorted(taken)],
        key="Name",
        order_by=["Start date", "Meeting time"],
    )
    return [plan, *events]
