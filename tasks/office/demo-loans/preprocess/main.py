from datetime import date, timedelta

from .texts import EXTENDED, MISREAD, RETURNED

OVERDUE = """
    SELECT row_index, min(value) FILTER (WHERE col_index = 0) AS id,
           min(value) FILTER (WHERE col_index = 6) AS due, bool_or(col_index = 7) AS back
    FROM gsheet.cells WHERE spreadsheet_id = 'demo-equipment-loans' AND row_index > 0
    GROUP BY 1 HAVING min(value) FILTER (WHERE col_index = 6) < %s ORDER BY due, id
"""
REOPEN = """
    DELETE FROM gsheet.cells
    WHERE spreadsheet_id = 'demo-equipment-loans' AND row_index = %(row_index)s AND col_index = 7
"""


def prepare(scene):
    random, loans = scene.random, scene.query(OVERDUE, [str(scene.today)])
    for loan in random.sample([loan for loan in loans if loan["back"]], 2):
        scene.query(REOPEN, loan)
    out = [loan for loan in scene.query(OVERDUE, [str(scene.today)]) if not loan["back"]]
    returned, misread, really, extended = (loan["id"] for loan in random.sample(out, 4))
    first, second = (date(2026, 3, day) for day in sorted(random.sample(range(2, 6), 2)))
    until = scene.today + timedelta(random.choice((7, 10, 14, 21)))

    keeper = random.choice(scene.staff(role=("Storekeeper", "Кладовщик")))
    lead = random.choice(scene.staff(role=("Sales Director", "Директор по продажам")))
    friday = scene.now - timedelta(4)
    for hours, sender, wording, facts in (
        (1, keeper, RETURNED, (returned, first, misread, second)),
        (3, lead, EXTENDED, (extended, until)),
        (7, keeper, MISREAD, (misread, really)),
    ):
        subject, body = scene.text(*wording)
        body = body.format(*facts, name=sender["name"])
        scene.add_mail(sender, subject, body, date=friday + timedelta(hours=hours))

    news = {returned: {"Back": first}, really: {"Back": second}, extended: {"Due": until}}
    # The cutoff is the very day on which the second oldest of the rest was due.
    cutoff = [loan["due"] for loan in out if loan["id"] not in news][1]
    scene.values.update(news=news, cutoff=date.fromisoformat(cutoff))
