# All lines but Repairs, which is behind its plan so far and so ends the year with a saving.
LINES = """
    SELECT value FROM gsheet.cells c JOIN gsheet.sheets s ON s.id = sheet_id
    WHERE s.spreadsheet_id = 'operations-budget-2026' AND title = 'Plan'
      AND col_index = 0 AND row_index BETWEEN 1 AND 8 AND row_index <> 5 ORDER BY row_index
"""
MONTHS = {"Mar": 3, "Apr": 4, "May": 5, "Jun": 6, "Jul": 7, "Aug": 8, "Sep": 9}
BODY = (
    "Hello,\n\nI have heard from all our contractors now. The changes are attached. The other "
    "lines stay at the planned prices.\n\n{name}",
    "Добрый день!\n\nВсе подрядчики ответили, изменения во вложении. По остальным статьям цены "
    "остаются плановыми.\n\n{name}",
)


def prepare(scene):
    random = scene.random
    # Three lines get dearer, and one cheaper.
    percents = [*random.sample(range(4, 16), 3), -random.randint(3, 8)]
    lines = random.sample([row["value"] for row in scene.query(LINES)], len(percents))
    changes = [
        {"Line": line, "Change, %": percent, "From": month}
        for line, percent, month in zip(lines, percents, random.sample([*MONTHS], 4), strict=True)
    ]
    random.shuffle(changes)
    manager = random.choice(scene.staff(role=("Office Manager", "Офис-менеджер")))
    scene.add_mail(
        manager,
        scene.text("Contractors' new prices", "Новые цены подрядчиков"),
        scene.text(*BODY).format(**manager),
        attachments={"Prices.xlsx": scene.workbook({"Changes": changes})},
    )
    scene.values["manager"] = manager["name"]
    scene.values["changes"] = {c["Line"]: (c["Change, %"], MONTHS[c["From"]]) for c in changes}
