import json

from pytest_cowork import Document, Mail

SPEAKERS = r"""
    SELECT name AS "Name", count(*) AS "Preprints", email,
           (array_agg(split_part(title, ':', 1) ORDER BY published DESC))[1] AS "Talk",
           (array_agg(substring(markdown_content, '\(([^)]+)\)') ORDER BY published DESC))[1]
               AS "Institute"
    FROM jsonb_to_recordset(%s::jsonb) member(name text, since int, email text, accepts bool)
    JOIN arxiv.papers ON authors ? name
    WHERE accepts AND summary ~ array_to_string(%s::text[], '|') AND comment !~ 'Withdrawn|Отозвано'
    GROUP BY name, since, email ORDER BY 2 DESC, since LIMIT 3
"""
COLUMNS = ["Name", "Preprints", "Talk", "Institute"]
WORDS = (("Seminar invitation", "Date", "Talk"), ("Приглашение на семинар", "Дата", "Доклад"))


def expect(scene):
    values, (subject, date, talk) = scene.values, scene.text(*WORDS)
    speakers = scene.query(SPEAKERS, [json.dumps(values["members"]), values["benchmarks"]])
    return [
        Document("Speakers.docx", table=speakers, columns=COLUMNS, key="Name", order_by="Name"),
        *(
            Mail(
                to=each["email"], subject=subject, states={date: values["day"], talk: each["Talk"]}
            )
            for each in speakers
        ),
    ]
