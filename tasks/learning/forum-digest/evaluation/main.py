from pytest_cowork import Document, Mail, Rows

TOPICS = """
    SELECT t.id, t.title AS "Topic", name AS "Learner"
    FROM canvas.discussion_topics t JOIN canvas.users u ON u.id = author_id
    WHERE t.id = ANY(%s) ORDER BY posted_at
"""


def expect(scene):
    answers, title = scene.values["answers"], scene.text("Forum digest", "Сводка по форуму")
    replies = [
        {"topic_id": at, "user_id": 1, "message": text} for at, text in answers.items() if text
    ]
    rows = [
        topic | {"Outcome": "answered" if answers[topic["id"]] else "passed"}
        for topic in scene.query(TOPICS, [list(answers)])
    ]
    table = {"table": rows, "columns": ["Topic", "Learner", "Outcome"], "key": "Topic"}
    return [
        Rows("canvas.discussion_entries", inserted=replies, key="topic_id"),
        Document("Forum_digest.docx", headings=[title], **table, order_by="Topic"),
        Mail(
            to=scene.values["teacher"],
            subject=title,
            states={scene.text("For you", "Для вас"): len(rows) - len(replies)},
            attachments=["Forum_digest.docx"],
        ),
    ]
