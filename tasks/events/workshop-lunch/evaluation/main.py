from pytest_cowork import Mail, Sheet

ORDER = """
    WITH menu AS (
        SELECT DISTINCT ON (course) course, name, ingredients,
               ceil(%(people)s::numeric / servings)::int AS batches
        FROM unnest(%(courses)s::text[], %(ranks)s::int[], %(dishes)s::text[])
             AS options (course, rank, name)
        JOIN recipes.recipes USING (name)
        WHERE NOT allergens ?| %(avoided)s::text[] ORDER BY course, rank
    )
"""
MENU = 'SELECT course AS "Course", name AS "Dish", batches AS "Batches" FROM menu ORDER BY 1'
SHOPPING = """
    SELECT food.name AS "Ingredient", sum(quantity * batches) AS "Quantity", unit AS "Unit"
    FROM menu, jsonb_to_recordset(ingredients) food (name text, quantity int, unit text)
    WHERE quantity IS NOT NULL AND food.name NOT IN ('Water', 'Вода') GROUP BY 1, 3 ORDER BY 1
"""


def expect(scene):
    courses, ranks, dishes = map(list, zip(*scene.values["options"], strict=True))
    given = scene.values | {"courses": courses, "ranks": ranks, "dishes": dishes}
    return [
        Sheet("Lunch.xlsx", "Menu", scene.query(ORDER + MENU, given), key="Course"),
        Sheet("Lunch.xlsx", "Shopping", scene.query(ORDER + SHOPPING, given), key="Ingredient"),
        Mail(
            to=scene.values["canteen"],
            subject=scene.text("Lunch order", "Заказ обеда"),
            states={scene.text("People", "Человек"): scene.values["people"]},
            attachments=["Lunch.xlsx"],
        ),
    ]
