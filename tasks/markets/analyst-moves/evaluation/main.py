from pytest_cowork import Document, Mail

CHANGES = """
    SELECT "GradeDate" AS "Date", symbol AS "Ticker", "Firm" AS "Broker", "FromGrade" AS "From",
           "ToGrade" AS "To", "currentPriceTarget" AS "Target", "Action"
    FROM moex.recommendations,
         jsonb_to_recordset(data) r("GradeDate" date, "Firm" text, "FromGrade" text,
                                    "ToGrade" text, "Action" text, "currentPriceTarget" float)
    WHERE symbol = ANY (%(watched)s) AND "GradeDate" >= %(since)s AND "Action" IN ('up', 'down')
    ORDER BY 1, 2
"""


def expect(scene):
    text, changes = scene.text, scene.query(CHANGES, scene.values)
    actions = [change.pop("Action") for change in changes]
    counts = {
        text("Upgrades", "Повышений"): actions.count("up"),
        text("Downgrades", "Понижений"): actions.count("down"),
    }
    return [
        Document("Ratings.docx", table=changes, order_by="Date", states=counts),
        Mail(
            to=scene.values["members"],
            subject=text("Rating changes", "Изменения рекомендаций"),
            states={text("Since", "Начало периода"): scene.values["since"]},
            attachments=["Ratings.docx"],
        ),
    ]
