from pytest_cowork import Filed, Reply, Rounded, Sheet

CLAIMANT = """
    SELECT "GRADE" AS grade, "DEPARTMENT" AS department, "TERMINATION_DATE" AS left
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" WHERE "EMPLOYEE_ID" = %s
"""


def expect(scene):
    values, declined = scene.values, {}
    register = {row["Claim"]: dict(row) for row in values["register"]}
    for number, claim in {claim["number"]: claim for claim in values["claims"]}.items():
        [person] = scene.query(CLAIMANT, [claim["person"]])
        if person["left"]:
            declined[scene.text("Declined claim", "Отклонённый отчёт")] = number
            declined[scene.text("Last day at work", "Последний рабочий день")] = person["left"]
        elif number not in register:
            paid = (_paid(values["limits"], person["grade"], *line) for line in claim["lines"])
            register[number] = {
                "Claim": number,
                "Employee ID": claim["person"],
                "Cost centre": values["centres"][person["department"]],
                "Claimed": sum(amount for _, _, amount in claim["lines"]),
                "Approved": sum(paid),
            }
    rows = list(register.values())
    columns = list(rows[0])
    for place, row in enumerate(rows):
        row |= {column: Rounded(row[column], 2) for column in ("Claimed", "Approved")}
        # The rows that were there keep their order. New ones follow in any.
        row["place"] = min(place, len(values["register"]))
    return [
        Sheet("Expenses.xlsx", "Claims", rows, columns=columns, key="Claim", order_by="place"),
        Filed([claim["mail"] for claim in values["claims"]], "Expenses"),
        Reply(states=declined),
    ]


def _paid(limits, grade, day, category, amount):
    in_force = [
        (since, limit)
        for kind, lowest, highest, since, limit in limits
        if kind == category and lowest <= grade <= highest and since <= day
    ]
    return min(amount, max(in_force)[1]) if in_force else 0
