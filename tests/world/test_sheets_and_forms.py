"""The spreadsheets and forms agree with themselves and with the warehouse."""

from collections import defaultdict

from cowork_servers._sheets.calculation import Error, calculate
from cowork_servers._sheets.values import Cell, place_of
from cowork_world import NOW

ANSWERS = """gform.responses r CROSS JOIN jsonb_each(answers) a
             LEFT JOIN gform.questions q ON q.id = a.key AND q.form_id = r.form_id"""


def calculated(world):
    books = defaultdict(lambda: defaultdict(dict))
    for row in world.rows(
        "SELECT c.*, title FROM gsheet.cells c JOIN gsheet.sheets s ON s.id = sheet_id"
    ):
        books[row["spreadsheet_id"]][row["title"]][place_of(row)] = Cell.of(row)
    return {key: calculate(sheets, NOW) for key, sheets in books.items()}


def column(values, number):
    return [value for (row, at), value in sorted(values.items()) if at == number and row > 1]


def test_formulas_calculate_and_budgets_add_up(world):
    books = calculated(world)
    values = [v for book in books.values() for sheet in book.values() for v in sheet.values()]
    assert len(books) == 7
    assert not [value for value in values if isinstance(value, Error)]
    for budget in (book for key, book in books.items() if "budget" in key):
        assert column(budget["Summary"], 3)[-1] == sum(column(budget["Spending"], 4)) > 0
        assert max(column(budget["Spending"], 1)) < str(NOW.date())


def test_spreadsheets_name_real_people_and_customers(world):
    books = calculated(world)
    staff = world.rows(
        """SELECT "EMPLOYEE_NAME" AS name FROM EMPLOYEES WHERE "STATUS" = 'active'"""
    )
    named = {
        *column(books["support-rota"]["2026-04"], 2),
        *column(books["office-projects"]["Projects"], 2),
    }
    assert named < {row["name"] for row in staff}
    loans = books["demo-equipment-loans"]["Loans"]
    customers = world.rows('SELECT "CUSTOMER_ID", "CUSTOMER_NAME" FROM CUSTOMERS')
    borrowers = set(zip(column(loans, 3), column(loans, 4), strict=True))
    assert borrowers < {tuple(row.values()) for row in customers}
    world.holds(
        'gsheet.permissions LEFT JOIN EMPLOYEES ON "EMAIL" = email_address',
        """"STATUS" = 'active'""",
    )


def test_answers_fit_their_questions(world):
    world.holds(ANSWERS, "q.id IS NOT NULL")
    world.holds(
        f"{ANSWERS} WHERE question_type = 'choiceQuestion'",
        "jsonb_path_query_array(config, '$.options[*].value') @> a.value",
    )
    world.holds(
        f"{ANSWERS} WHERE question_type = 'scaleQuestion'",
        "a.value BETWEEN config -> 'low' AND config -> 'high'",
    )
    world.holds(
        """gform.responses JOIN gform.questions q USING (form_id)
           JOIN gform.forms f ON f.id = form_id""",
        "answers ? q.id OR NOT required",
        "create_time BETWEEN f.updated_at AND cowork.now()",
    )


def test_respondents_are_staff_and_customers(world):
    world.holds(
        """gform.responses LEFT JOIN EMPLOYEES ON "EMAIL" = respondent_email
           WHERE form_id = 'conference-registration'""",
        """answers ->> 'cr-name' = "EMPLOYEE_NAME" AND "STATUS" = 'active'""",
    )
    feedback = """gform.responses
        LEFT JOIN ORDERS ON "ORDER_ID" = 'ORD-' || replace(answers ->> 'cs-order', 'ORD-', '')
        WHERE form_id = 'customer-satisfaction'"""
    world.holds(feedback, '"DELIVERED_DATE" < create_time::date')
    on_time, late = world.rows(f"""
        SELECT "DELIVERED_DATE" > "PROMISED_DATE", avg((answers -> 'cs-delivery')::integer),
               count(*)
        FROM {feedback} GROUP BY 1 ORDER BY 1""")
    assert on_time["avg"] > late["avg"] + 1
    assert on_time["count"] + late["count"] == 150


def test_both_languages_have_the_same_figures(worlds):
    for figures in (
        "SELECT id, value FROM gsheet.cells WHERE value ~ '^([-0-9:%]+$|=)' ORDER BY 1",
        f"SELECT r.id, a.* FROM {ANSWERS} WHERE jsonb_typeof(value) = 'number' ORDER BY 1, 2",
    ):
        assert worlds["en"].rows(figures) == worlds["ru"].rows(figures) != []
