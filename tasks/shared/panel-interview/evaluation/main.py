from pytest_cowork import Event

FIRST_FREE = """
    SELECT at AS start, at + '1 hour' AS end
    FROM generate_series(%(morning)s, %(morning)s + interval '1 day', '5 minutes') at
    WHERE NOT EXISTS (
        SELECT FROM gcal.events, jsonb_to_recordset(attendees) guest (email text)
        WHERE email = ANY (%(panel)s)
          AND (start_datetime, end_datetime) OVERLAPS (at, at + '1 hour'))
    ORDER BY 1 LIMIT 1
"""


def expect(scene):
    [slot] = scene.query(FIRST_FREE, scene.values)
    title = scene.text("Interview panel", "Отборочная комиссия")
    return [Event(summary=title, attendees=scene.values["panel"], **slot)]
