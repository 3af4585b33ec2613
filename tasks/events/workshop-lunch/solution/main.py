from collections import Counter
from email.utils import parseaddr
from math import ceil

from pytest_cowork import Desk

WORDS = (
    ("will not come", "Water", "Lunch order", "People"),
    ("не приду", "Вода", "Заказ обеда", "Человек"),
)
SIGNS = {"egg": "яйца", "fish": "рыбу", "gluten": "глютен", "milk": "молоко"}


async def solve(episode):
    desk = Desk(episode)
    regret, water, subject, label = desk.text(*WORDS)
    day, workshop = desk.values["day"], desk.values["workshop"]
    [event] = [each for each in await desk.events(day, day) if each["summary"] == workshop]
    said = {guest["email"]: "" for guest in event["attendees"]}
    for mail in await desk.mails(workshop):
        said[parseaddr(mail["from"])[1]] += mail["body"]
    coming = [text for text in said.values() if regret not in text]
    avoided = {en for en, ru in SIGNS.items() if desk.text(f"to {en}", ru) in " ".join(coming)}

    menu, shopping = {}, Counter()
    _, *options = await desk.read_cells("Options.xlsx", "Options")
    for course, _, dish in sorted(options):
        if course in menu:
            continue
        recipe = await desk.call("kulinar", "mcp_kulinar_getRecipeById", query=dish)
        if avoided.isdisjoint(recipe["allergens"]):
            batches = ceil(len(coming) / recipe["servings"])
            menu[course] = {"Course": course, "Dish": dish, "Batches": batches}
            for food in recipe["ingredients"]:
                if food["quantity"] and food["name"] != water:
                    shopping[food["name"], food["unit"]] += food["quantity"] * batches

    foods = [
        {"Ingredient": name, "Quantity": amount, "Unit": unit}
        for (name, unit), amount in shopping.items()
    ]
    await desk.write_workbook("Lunch.xlsx", {"Menu": menu.values(), "Shopping": foods})
    await desk.send(desk.values["canteen"], subject, {label: len(coming)}, attachments="Lunch.xlsx")
