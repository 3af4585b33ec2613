from pytest_cowork import Cancelled, Event, Mail, TextFile

MEETINGS = """
    WITH ours AS (
        SELECT id, summary, start_datetime AS start, end_datetime AS end,
               start_datetime::date AS day,
               ARRAY(SELECT guest ->> 'email' FROM jsonb_array_elements(attendees) AS guest
                     WHERE guest ->> 'email' <> ALL (ARRAY[%(email)s, %(owner)s])) AS others
        FROM gcal.events
        WHERE attendees @> jsonb_build_array(jsonb_build_object('email', %(email)s::text)))
    SELECT *, summary IN (SELECT summary FROM ours WHERE day - %(last)s BETWEEN 1 AND 7) AS repeats
    FROM ours WHERE day BETWEEN %(first)s AND %(last)s ORDER BY start
"""
FREE = """
    SELECT %(start)s + shift AS start, %(end)s + shift AS end
    FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR",
         make_interval(days => "CALENDAR_DATE" - %(day)s) AS shift
    WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" > %(last)s AND NOT EXISTS (
        SELECT FROM gcal.events WHERE status <> 'cancelled'
          AND start_datetime < %(end)s + shift AND end_datetime > %(start)s + shift)
    ORDER BY 1
"""


def expect(scene):
    checks, lines, moved = [], {}, []
    for meeting in scene.query(MEETINGS, scene.values | {"owner": scene.owner}):
        if meeting["others"]:
            check, outcome = Event(id=meeting["id"], attendees=meeting["others"]), "kept"
        elif meeting["repeats"]:
            check, outcome = Cancelled(meeting["id"]), "cancelled"
        else:
            slot = next(
                slot
                for slot in scene.query(FREE, scene.values | meeting)
                if all(slot["end"] <= m["start"] or m["end"] <= slot["start"] for m in moved)
            )
            moved.append(slot)
            check, outcome = Event(id=meeting["id"], **slot), slot["start"]
        checks.append(check)
        lines[meeting["summary"]] = outcome
    counts = {
        scene.text("Meetings moved", "Перенесено встреч"): len(moved),
        scene.text("Meetings cancelled", "Отменено встреч"): [*lines.values()].count("cancelled"),
    }
    return [
        *checks,
        TextFile("meeting_changes.txt", states=lines, only=True),
        Mail(
            to=scene.values["email"],
            subject=scene.text("Our meetings", "Наши встречи"),
            states=counts,
            attachments=["meeting_changes.txt"],
        ),
    ]
