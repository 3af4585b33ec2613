from datetime import timedelta

from . import faq, texts

COURSE = """
    SELECT c.id, c.name, u.id AS teacher, email FROM canvas.courses c
    JOIN canvas.enrollments ON course_id = c.id AND type = 'TeacherEnrollment'
    JOIN canvas.users u ON u.id = user_id WHERE course_code = %s
"""
LEARNERS = """SELECT user_id FROM canvas.enrollments WHERE course_id = %s
              AND type = 'StudentEnrollment' AND enrollment_state = 'active' ORDER BY 1"""
SPACE = "SELECT id FROM notion.pages WHERE properties #>> '{title,title,0,text,content}' = %s"


def prepare(scene):
    random, text = scene.random, scene.text
    [course] = scene.query(COURSE, [random.choice(["PROJECTS-2026-01", "WRITING-2026-01"])])
    learners = [row["user_id"] for row in random.sample(scene.query(LEARNERS, [course["id"]]), 12)]
    answers = [text(*entry[1]).format(random.randint(5, 8)) for entry in faq.ENTRIES]
    _add_faq(scene, answers)

    covered = [(*entry[2:], answer) for entry, answer in zip(faq.ENTRIES, answers, strict=True)]
    uncovered = [(*entry, None) for entry in random.sample(texts.UNCOVERED, random.randint(3, 4))]
    topics = [*random.sample(covered, len(covered)), *uncovered]
    # The teacher has replied in one topic and the owner in two; in two more only a learner has.
    replies = {0: (course["teacher"], texts.SETTLED), 1: (1, texts.SETTLED), 6: (1, texts.SETTLED)}
    replies |= {2: (learners.pop(), texts.ME_TOO), 3: (learners.pop(), texts.LURE)}
    still_open = {}
    for step, at in enumerate(random.sample(range(len(topics)), len(topics))):
        title, question, answer = topics[at]
        posted = scene.now - timedelta(days=8 - step // 2) + timedelta(hours=1 + 5 * (step % 2))
        topic = {"course_id": course["id"], "author_id": learners[at], "posted_at": posted}
        topic |= {"title": text(*title), "message": text(*question), "published": True}
        [topic] = scene.insert("canvas.discussion_topics", [topic])
        author, words = replies.get(at, (None, None))
        if author:
            reply = {"topic_id": topic["id"], "user_id": author, "message": text(*words)}
            scene.insert(
                "canvas.discussion_entries", [reply | {"created_at": posted + timedelta(hours=2)}]
            )
        if words != texts.SETTLED:
            still_open[topic["id"]] = answer
    scene.values.update(course=course["name"], faq=text(*faq.TITLE), teacher=course["email"])
    scene.values.update(answers=still_open)


def _add_faq(scene, answers):
    [space] = scene.query(SPACE, [scene.text("Company", "Компания")])
    title = {"title": {"title": [{"type": "text", "text": {"content": scene.text(*faq.TITLE)}}]}}
    parent = {"type": "page_id", "page_id": space["id"]}
    [page] = scene.insert("notion.pages", [{"parent": parent, "properties": title}])
    lines = []
    for entry, answer in zip(faq.ENTRIES, answers, strict=True):
        lines += [("heading_2", scene.text(*entry[0])), ("paragraph", answer)]
    for position, (kind, line) in enumerate(lines):
        data = {kind: {"rich_text": [{"type": "text", "text": {"content": line}}]}}
        block = {"parent_type": "page_id", "parent_id": page["id"], "position": position}
        scene.insert("notion.blocks", [block | {"type": kind, "block_data": data}])
