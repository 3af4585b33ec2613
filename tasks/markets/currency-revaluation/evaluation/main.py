from pytest_cowork import Mail, Sheet

RATE = "SELECT close FROM moex.stock_prices WHERE symbol = %s || 'RUB=X' AND date = %s"


def expect(scene):
    text, day, rows = scene.text, scene.values["day"], []
    for issued, bill, currency, amount in scene.values["bills"]:
        left = amount - sum(p[2] for p in scene.values["payments"] if p[1] == bill and p[0] <= day)
        if currency == "RUB" or issued > day or not left:
            continue
        then, now = (
            round(left * scene.query(RATE, [currency, on])[0]["close"], 2) for on in (issued, day)
        )
        roubles = {"Booked": then, "Revalued": now, "Difference": now - then}
        rows.append({"Bill": bill, "Currency": currency, "Open": left} | roubles)
    return [
        Sheet("Revaluation.xlsx", "Bills", rows, key="Bill"),
        Mail(
            to=scene.values["accountant"],
            subject=text("Currency revaluation", "Валютная переоценка"),
            states={
                text("Revalued", "После переоценки"): sum(row["Revalued"] for row in rows),
                text("Difference", "Разница"): sum(row["Difference"] for row in rows),
            },
            attachments=["Revaluation.xlsx"],
        ),
    ]
