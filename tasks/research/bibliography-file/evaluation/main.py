from pytest_cowork import Mail, Sheet

# A journal's version is always of a later year than its preprint.
WORK = """
    SELECT e.authors ->> 0 AS "First author", pub_year AS "Year", venue AS "Venue", doi AS "DOI"
    FROM scholarly.scholar_papers e LEFT JOIN scholarly.arxiv_papers p ON html_url = eprint_url
    WHERE %s IN (e.title, split_part(p.title, ':', 1)) ORDER BY pub_year DESC LIMIT 1
"""


def expect(scene):
    rows = [
        {"No": number, "Cited as": name, **scene.query(WORK, [name])[0]}
        for number, name in enumerate(scene.values["cited"], 1)
    ]
    preprints = sum("arXiv" in row["Venue"] for row in rows)
    return [
        Sheet("References.xlsx", "References", rows, key="No", order_by="No"),
        Mail(
            to=scene.values["editor"],
            subject=scene.text("References", "Список литературы"),
            states={scene.text("Preprints only", "Только препринты"): preprints},
            attachments=["References.xlsx"],
        ),
    ]
