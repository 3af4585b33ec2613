from pytest_cowork import Event, Slides

MANAGERS = """
    SELECT "EMPLOYEE_ID" AS id, "EMAIL" AS email, "EMPLOYEE_NAME" AS "Manager",
           "TARGET_AMOUNT" AS "Target",
           (SELECT coalesce(sum("TOTAL_AMOUNT"), 0) FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
            WHERE o."SALES_REP_ID" = "EMPLOYEE_ID" AND o."STATUS" <> 'cancelled'
              AND to_char("ORDER_DATE", 'YYYY-"Q"Q') = "QUARTER") AS "Revenue"
    FROM sf_data."SALES_DW__PUBLIC__SALES_TARGETS"
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = "SALES_REP_ID"
    WHERE "OFFICE" = %(office)s AND "QUARTER" = %(quarter)s AND "STATUS" = 'active' ORDER BY 1
"""


def expect(scene):
    text, values, deck = scene.text, scene.values, "Targets.pptx"
    managers = scene.query(MANAGERS, values)
    agreed = {(person, quarter): target for person, quarter, target in values["changes"]}
    for row in managers:
        row["Target"] = agreed.get((row["id"], values["quarter"]), row["Target"])
        row["Percent"] = _attainment([row])
    managers.sort(key=lambda row: -row["Percent"])
    bars = [{"Manager": row["Manager"], "Percent": row["Percent"]} for row in managers]
    short = [row["email"] for row in managers if row["Percent"] < values["bar"]]
    chart, table, office = titles = text(
        ["Attainment", "Figures", "The office"], ["Выполнение плана", "Цифры", "Офис в целом"]
    )
    overall = {text("Overall attainment", "Общее выполнение"): _attainment(managers)}
    columns = ["Manager", "Target", "Revenue"]
    return [
        Slides(deck, titles=titles),
        Slides(deck, slide=chart, chart=bars, key="Manager", order_by="Percent"),
        Slides(deck, slide=table, table=managers, columns=columns, key="Manager"),
        Slides(deck, slide=office, states=overall),
        Event(id=values["event"], attendees=[*values["guests"], *short]),
    ]


def _attainment(rows):
    return round(100 * sum(row["Revenue"] for row in rows) / sum(row["Target"] for row in rows))
