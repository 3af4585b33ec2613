FIELDS = {
    "SlowBoat, SixHubs, SchoolRush": ("Inventory control", "Управление запасами"),
    "NetThirty, PartPaid, BudgetDesk": ("Late payments", "Просрочка платежей"),
    "ShelfWeek, SpareBin, PromoCart": ("Demand forecasting", "Прогнозирование спроса"),
    "RingRoad, TightSlot, FarDepot": ("Vehicle routing", "Маршрутизация транспорта"),
    "DeskMail, ChatLine, TwoTongue": ("Support automation", "Автоматизация поддержки"),
    "LongAisle, MezzaPick, PalletMix": ("Warehouse picking", "Комплектация заказов"),
    "QuietLeave, KeyAccount, TenderYear": ("Customer churn", "Отток клиентов"),
}
PAPERS = """
    SELECT array_agg(e.id ORDER BY e.id) AS entries, comment ~ 'Withdrawn|Отозвано' AS withdrawn,
           2026 - extract(year FROM published)::int AS age
    FROM scholarly.arxiv_papers p JOIN scholarly.scholar_papers e ON html_url = eprint_url
    WHERE p.abstract ~ replace(%s, ', ', '|') GROUP BY p.id ORDER BY p.id
"""
RECOUNT = "UPDATE scholarly.scholar_papers SET citation_count = %s WHERE id = %s"


def prepare(scene):
    random, fields = scene.random, list(FIELDS)
    # Each of the first two fields has a withdrawn paper.
    chosen = [random.choice(fields[:2]), *random.sample(fields[2:], 2)]
    rows = [
        {"Field": scene.text(*FIELDS[each]), "Benchmarks": each}
        | {"Status": "shortlisted" if each in chosen else "dropped"}
        for each in random.sample(fields, len(fields))
    ]
    scene.write("Fields.xlsx", scene.workbook({"Fields": rows}))

    papers = [scene.query(PAPERS, [each]) for each in chosen]
    for field, counts in zip(papers, _untied_counts(random, papers), strict=True):
        for paper, count in zip(field, counts, strict=True):
            # The withdrawn paper would lead its field.
            left = count or random.randint(125, 160)
            for entry in paper["entries"]:
                share = left if entry == paper["entries"][-1] else random.randint(3, left - 3)
                scene.query(RECOUNT, [share, entry])
                left -= share

    [director] = scene.staff(role=("Chief Operating Officer", "Операционный директор"))
    shortlist = {scene.text(*FIELDS[each]): each for each in chosen}
    scene.values.update(director=director["name"], address=director["email"], shortlist=shortlist)


def _untied_counts(random, papers):
    """Citations for each field's papers, such that no two papers or fields are level."""
    while True:
        counts = [
            [0 if paper["withdrawn"] else random.randint(8, 40 * paper["age"]) for paper in field]
            for field in papers
        ]
        every = [count for field in counts for count in field]
        if len(set(every)) == len(every) and len({*map(sum, counts)}) == len(counts):
            return counts
