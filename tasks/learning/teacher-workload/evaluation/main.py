from collections import Counter
from datetime import datetime, time, timedelta
from math import ceil

from pytest_cowork import Event, OnlineSheet

BACKLOG = """
    SELECT course_code AS "Course", a.name AS "Assignment", u.name AS "Teacher", email,
           count(*) AS "Waiting", min(submitted_at)::date AS "Oldest"
    FROM canvas.submissions s JOIN canvas.assignments a ON a.id = assignment_id
    JOIN canvas.courses c ON c.id = a.course_id
    JOIN canvas.enrollments e ON e.course_id = c.id AND type = 'TeacherEnrollment'
    JOIN canvas.users u ON u.id = e.user_id
    WHERE course_code = ANY(%(codes)s) AND (graded_at IS NULL OR graded_at < submitted_at)
    GROUP BY a.id, 1, 3, 4 ORDER BY a.id
"""
COLUMNS = ["Course", "Assignment", "Teacher", "Waiting", "Oldest", "Minutes"]


def expect(scene):
    rows, load = scene.query(BACKLOG, scene.values), Counter()
    for row in rows:
        row["Minutes"] = row["Waiting"] * scene.values["norms"][row["Course"]]
        load[row["Teacher"], row["email"]] += row["Minutes"]
    start = datetime.combine(scene.values["day"], time(9), scene.now.tzinfo)
    blocks = [
        Event(
            summary=scene.text(f"Marking: {name}", f"Проверка: {name}"),
            start=start,
            end=start + timedelta(minutes=30 * ceil(minutes / 30)),
            attendees=email,
        )
        for (name, email), minutes in load.items()
    ]
    return [
        OnlineSheet("Training team", "Backlog", rows, columns=COLUMNS, key="Assignment"),
        *blocks,
    ]
