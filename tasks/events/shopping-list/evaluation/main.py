from math import ceil

from pytest_cowork import Mail, Sheet

NEEDED = """
    SELECT part.name, sum(part.quantity * portions / servings) AS amount
    FROM unnest(%s::text[], %s::int[]) menu (id, portions) JOIN recipes.recipes USING (id),
         jsonb_to_recordset(ingredients) part (name text, quantity numeric)
    WHERE part.quantity IS NOT NULL AND part.name NOT IN ('Water', 'Вода') GROUP BY 1 ORDER BY 1
"""


def expect(scene):
    values, rows = scene.values, []
    for need in scene.query(NEEDED, [[*values["portions"]], [*values["portions"].values()]]):
        in_stock = sum(
            grams
            for name, grams, use_by in values["pantry"]
            if name == need["name"] and use_by >= values["day"]
        )
        item = values["goods"][need["name"]]
        packs = ceil((need["amount"] - in_stock) / item["pack"])
        if packs > 0:
            rows.append({"Article": item["article"], "Packs": packs, "Cost": packs * item["price"]})
    rows.sort(key=lambda row: row["Article"])
    return [
        Sheet("Groceries.xlsx", "Order", rows, key="Article"),
        Mail(
            to=values["address"],
            subject=scene.text("Grocery order", "Заказ продуктов"),
            states={scene.text("Total", "Итого"): sum(row["Cost"] for row in rows)},
            attachments=["Groceries.xlsx"],
        ),
    ]
