from .claims import draw_claims
from .texts import LIST, PRIZES, RULES_EN, RULES_RU


def prepare(scene):
    random, (claims, rise) = scene.random, draw_claims(scene)
    preprint, journal = 1000 * random.randrange(20, 36, 3), 1000 * random.randint(60, 90)
    prizes = [[preprint, journal], [preprint + 8000, journal + 25000]]
    *header, before, after = scene.text(*PRIZES).format(rise).split("|")
    table = [header, [before, *prizes[0]], [after, *prizes[1]]]
    rules = scene.text(RULES_EN, RULES_RU).splitlines()
    scene.write("Bonus_rules.pdf", scene.pdf(table if line == "TABLE" else line for line in rules))

    # The list has a block for each fellow, whose name stands only in its first row.
    title, *header, in_journal, as_preprint, ditto = scene.text(*LIST).split("|")
    fellows = list(dict.fromkeys(fellow for fellow, *_ in claims))
    rows, filed, first = [[title], [], header], [], random.randint(41, 180)
    for fellow in fellows:
        for at, (_, paper, wording, boast) in enumerate(c for c in claims if c[0] == fellow):
            number, kind = first + len(filed), in_journal if boast else as_preprint
            rows.append([number, ditto if at else fellow, wording, kind])
            filed.append({"number": number, "fellow": fellow, "id": paper["id"]})
        rows.append([])
    scene.write("Claims.xlsx", scene.workbook({"Claims": rows}))

    accounts = [
        {
            "Fellow": name,
            "Since": random.randint(2019, 2022),
            "Balance": 250 * random.randint(4, 90),
        }
        for name in random.sample(fellows, len(fellows))
    ]
    scene.add_spreadsheet("Fellowship accounts", {"Fellows": accounts})
    scene.values.update(claims=filed, accounts=accounts, prizes=prizes, rise=rise)
