from pytest_cowork import Form

BALLOT = """
    WITH cells AS (
        SELECT title, row_index, col_index, value
        FROM gsheet.cells c JOIN gsheet.sheets s ON s.id = sheet_id
        WHERE c.spreadsheet_id = 'operations-budget-2026'
    ), budget AS (
        SELECT sum(CASE
            WHEN title = 'Plan' AND amount.col_index BETWEEN 1 AND 12 THEN amount.value::numeric
            WHEN title = 'Spending' AND amount.col_index = 3 THEN -amount.value::numeric
        END) AS remaining
        FROM cells line JOIN cells amount USING (title, row_index) WHERE line.value = %(line)s
    )
    SELECT "PRODUCT_NAME" AS name FROM sf_data."SALES_DW__PUBLIC__PRODUCTS", budget
    WHERE "SUB_CATEGORY" = %(kind)s AND "STATUS" = 'active' AND "STOCK_QUANTITY" >= %(count)s
      AND "UNIT_COST" * %(count)s <= remaining
    ORDER BY "UNIT_COST"
"""


def expect(scene):
    text, models = scene.text, [row["name"] for row in scene.query(BALLOT, scene.values)]
    preference = text("Which chair do you prefer?", "Какое кресло вам больше нравится?")
    features = text(
        ["Headrest", "Armrests", "Back support"], ["Подголовник", "Подлокотники", "Поддержка спины"]
    )
    questions = [
        {"title": text("Your name", "Имя и фамилия"), "required": True},
        {"title": preference, "options": models, "required": True},
        {
            "title": text("What matters to you?", "Что для вас важно?"),
            "options": features,
            "multiple": True,
        },
        {"title": text("Comments", "Комментарии")},
    ]
    closes = {text("Closes", "Последний день"): scene.values["closes"]}
    return [Form(text("Chair vote", "Выбираем кресло"), questions, states=closes)]
