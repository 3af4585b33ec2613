from pytest_cowork import Document, Mail

LISTED = """
    SELECT "Holder", symbol, round(100 * "pctHeld", 2), "Date Reported"
    FROM moex.holders,
         jsonb_to_recordset(data) h("Holder" text, "pctHeld" numeric, "Date Reported" date)
    WHERE "Holder" = ANY (%(members)s) ORDER BY 1, 2
"""


def expect(scene):
    text, values = scene.text, scene.values
    reports = [*values["declared"], *([*row.values()] for row in scene.query(LISTED, values))]
    reports.sort(key=lambda report: report[3])
    rows = []
    for ticker in values["tickers"]:
        latest = {member: stake for member, company, stake, _ in reports if company == ticker}
        total = sum(latest.values())
        rows.append({"Ticker": ticker, "Stake": total, "Related": total >= values["least"]})
    rows.sort(key=lambda row: -row["Stake"])
    return [
        Document("Related_parties.docx", table=rows, key="Ticker", order_by="Stake"),
        Mail(
            to=values["counsel"],
            subject=text("Related parties", "Связанные стороны"),
            states={
                text("Related", "Связанные"): [row["Ticker"] for row in rows if row["Related"]]
            },
            attachments=["Related_parties.docx"],
        ),
    ]
