from pytest_cowork import OnlineSheet, Reply

COAUTHORS = """
    SELECT DISTINCT jsonb_array_elements_text(authors) AS name
    FROM scholarly.scholar_papers WHERE authors ? %s ORDER BY 1
"""


def expect(scene):
    values = scene.values
    plans = [[]]
    for code, applicant in values["applications"].items():
        coauthors = [row["name"] for row in scene.query(COAUTHORS, [applicant])]
        choices = [
            {"Application": code, "Applicant": applicant, "Reviewer": name}
            | {"Score": values["fit"][applicant, name]}
            for name in values["reviewers"]
            if name not in coauthors and (applicant, name) != values["declared"]
        ]
        plans = [
            [*plan, choice]
            for plan in plans
            for choice in choices
            if all(row["Reviewer"] != choice["Reviewer"] for row in plan)
        ]
    best = max(plans, key=_total)
    return [
        OnlineSheet("Research grants", "Applications", best, key="Application"),
        Reply(states={scene.text("Total score", "Сумма баллов"): _total(best)}),
    ]


def _total(plan):
    return sum(row["Score"] for row in plan)
