from itertools import permutations

from pytest_cowork import OnlineSheet, Slides

ALLOWED = """
    SELECT name, allergens ? 'fish' AS fish, tags ? 'vegetarian' AS vegetarian
    FROM recipes.recipes WHERE NOT allergens ?| ARRAY['nuts', 'peanut']
"""


def expect(scene):
    days, weeks = scene.values["week"], []
    recipes = {row["name"]: row for row in scene.query(ALLOWED)}
    dishes = [d | recipes[d["Dish"]] for d in scene.values["dishes"] if d["Dish"] in recipes]
    for menu in permutations(dishes, len(days)):
        served = list(zip(days, menu, strict=True))
        cost = sum(day["Portions"] * dish["Cost"] for day, dish in served)
        if (
            all(day["Dish"] in (None, dish["Dish"]) for day, dish in served)
            and all(dish["fish"] == (day["Date"].isoweekday() == 4) for day, dish in served)
            and any(dish["vegetarian"] for dish in menu)
            and cost <= scene.values["budget"]
        ):
            rows = [day | {"Dish": dish["Dish"]} for day, dish in served]
            weeks.append((-sum(dish["Votes"] for dish in menu), cost, rows))
    _, cost, rows = min(weeks, key=lambda week: week[:2])
    return [
        OnlineSheet("Canteen", "Week", rows, key="Date"),
        Slides(
            "Canteen.pptx",
            titles=[scene.text("Menu of the week", "Меню недели")],
            table=rows,
            columns=["Date", "Dish"],
            order_by="Date",
            notes={scene.text("Cost", "Стоимость"): cost},
        ),
    ]
