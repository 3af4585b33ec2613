from datetime import date
from itertools import product

from pytest_cowork import Desk

WORDS = (("Menu of the week", "Cost"), ("Меню недели", "Стоимость"))


async def solve(episode):
    await plan(Desk(episode), worth=sum)


def options(dishes, day, entered):
    if entered:
        return [dish for dish in dishes if dish["Dish"] in entered]
    thursday = date.fromisoformat(day).weekday() == 3
    safe = [dish for dish in dishes if not {"nuts", "peanut"} & set(dish["allergens"])]
    return [dish for dish in safe if ("fish" in dish["allergens"]) == thursday]


async def plan(desk, worth):
    """Publishes the allowed week whose dishes' votes have the greatest `worth`."""
    found = await desk.call("google_sheet", "search_spreadsheets", query="Canteen")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Week"}
    _, *week = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    mains = await desk.call("kulinar", "mcp_kulinar_getRecipesByCategory", category="горячее")
    recipes = {recipe["name"]: recipe for recipe in mains["recipes"]}
    dishes = [row | recipes[row["Dish"]] for row in await desk.read_table("Dishes.xlsx", "Dishes")]

    def cost(menu):
        return sum(day[1] * dish["Cost"] for day, dish in zip(week, menu, strict=True))

    allowed = [
        menu
        for menu in product(*(options(dishes, day, entered) for day, _, *entered in week))
        if len({dish["Dish"] for dish in menu}) == len(week)
        and any("vegetarian" in dish["tags"] for dish in menu)
        and cost(menu) <= desk.values["budget"]
    ]
    menu = max(allowed, key=lambda menu: (worth([dish["Votes"] for dish in menu]), -cost(menu)))
    column = [[dish["Dish"]] for dish in menu]
    await desk.call("google_sheet", "update_cells", **sheet, range="C2", data=column)
    title, label = desk.text(*WORDS)
    table = [{"Date": day[0], "Dish": dish["Dish"]} for day, dish in zip(week, menu, strict=True)]
    slide = {"title": title, "table": table, "notes": f"{label}: {cost(menu)}"}
    await desk.write_deck("Canteen.pptx", [slide])
