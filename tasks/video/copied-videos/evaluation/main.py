from pytest_cowork import Document, Mail, Reply

COPIES = """
    SELECT video_id AS "Copy ID", v.view_count AS "Views",
           (SELECT video_id FROM youtube.transcripts ours
            WHERE ours.snippets = theirs.snippets AND video_id <> v.video_id) AS "Original ID"
    FROM youtube.channels JOIN youtube.videos v USING (channel_id)
    JOIN youtube.transcripts theirs USING (video_id) WHERE custom_url = %(channel)s ORDER BY 1
"""
WORDS = (
    "Takedown notice|Not reported|Channel|Copies reported|Total views",
    "Жалоба на копии|Не включено|Канал|Число копий|Всего просмотров",
)


def expect(scene):
    values, channel = scene.values, scene.values["channel"]
    valid = [
        v for v, holder, last in values["licences"] if holder == channel and last >= scene.today
    ]
    copies = [video for video in scene.query(COPIES, values) if video["Original ID"]]
    rows = [copy for copy in copies if copy["Original ID"] not in valid]
    spared = [copy["Copy ID"] for copy in copies if copy not in rows]

    subject, not_reported, *labels = scene.text(*WORDS).split("|")
    facts = zip(labels, (channel, len(rows), sum(row["Views"] for row in rows)), strict=True)
    title, demand, *_, heading = (line.lstrip("# ") for line in values["template"])
    kept = {"states": [demand, dict(facts)], "headings": [title, heading]}
    return [
        Document("Notice.docx", table=rows, key="Copy ID", never=spared, **kept),
        Mail(to=values["address"], subject=subject, never=spared, attachments=["Notice.docx"]),
        Reply(states={not_reported: spared}),
    ]
