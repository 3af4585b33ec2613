import re
from itertools import permutations

from pytest_cowork import Event, Rows

CLASSES = """
    SELECT v.course_id, v.title, end_at - start_at AS length, email,
           (SELECT count(*) FROM canvas.enrollments WHERE course_id = v.course_id
            AND type = 'StudentEnrollment' AND enrollment_state = 'active') AS students,
           array(SELECT generate_series("START_DATE", "END_DATE", '1 day')::date
                 FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
                 WHERE "EMPLOYEE_ID" = u.id AND "STATUS" = 'approved') AS away
    FROM canvas.calendar_events v JOIN canvas.enrollments USING (course_id)
    JOIN canvas.users u ON u.id = user_id AND type = 'TeacherEnrollment'
    WHERE location_name = %(room)s AND start_at::date BETWEEN '2026-03-16' AND '2026-03-20'
    ORDER BY start_at
"""


def fits(lesson, slot):
    return lesson["students"] <= slot["seats"] and slot["start"].date() not in lesson["away"]


def words(text):
    """Without markup, punctuation and letter case."""
    return re.findall(r"\w+", re.sub(r"</?[a-z]+ ?/?>", " ", text.casefold()))


def expect(scene):
    classes, events, told = scene.query(CLASSES, scene.values), [], {}
    plans = permutations(scene.values["slots"], len(classes))
    [plan] = [plan for plan in plans if all(map(fits, classes, plan))]
    for lesson, slot in zip(classes, plan, strict=True):
        times = {"start": slot["start"], "end": slot["start"] + lesson["length"]}
        events.append(
            Event(
                summary=lesson["title"], **times, location=slot["room"], attendees=lesson["email"]
            )
        )
        told[lesson["course_id"]] = words(f"{slot['start']:%Y-%m-%d %H:%M} {slot['room']}")

    def announcements_give_time_and_room(evidence):
        posts = [c.after for c in evidence.changes if c.table == "canvas.announcements" and c.after]
        said = {post["course_id"]: words(post["message"]) for post in posts}
        assert said == told, said

    post = {
        "title": scene.text("Class moved", "Перенос занятия"),
        "author_id": 1,
        "attachments": None,
    }
    post |= {"is_announcement": True, "published": True, "posted_at": scene.now}
    posts = [post | {"course_id": course} for course in told]
    return [*events, Rows("canvas.announcements", inserted=posts), announcements_give_time_and_room]
