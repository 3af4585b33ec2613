from pytest_cowork import Document, Mail

FEES = """
    SELECT video_id AS "Video ID",
           CASE WHEN said <= deadline THEN least(%(cap)s, %(base)s + view_count / 1000 * rate)
                ELSE 0 END AS "Fee"
    FROM youtube.videos JOIN youtube.transcripts USING (video_id)
    JOIN (VALUES (false, %(deadline)s, %(rate)s), (true, %(new_deadline)s, %(new_rate)s))
         AS terms (amended, deadline, rate) ON amended = (published_at::date >= %(since)s),
    LATERAL (SELECT min(start) AS said
             FROM jsonb_to_recordset(snippets) line(text text, start numeric)
             WHERE strpos(text, %(code)s) > 0) mention
    WHERE video_id = ANY (%(billed)s) ORDER BY published_at
"""
WORDS = (("Payment for", "To pay", "Rejected"), ("Оплата счёта", "К оплате", "Отклонено"))


def expect(scene):
    values, (subject, to_pay, rejected) = scene.values, scene.text(*WORDS)
    fees = scene.query(FEES, values["terms"] | {"billed": values["billed"]})
    return [
        Document("Acceptance.docx", table=fees, key="Video ID"),
        Mail(
            to=values["accountant"],
            subject=f"{subject} {values['invoice']}",
            states={
                to_pay: sum(row["Fee"] for row in fees),
                rejected: [row["Video ID"] for row in fees if not row["Fee"]],
            },
            attachments=["Acceptance.docx"],
        ),
    ]
