from collections import Counter

WORDS = {
    "en": ("will not come", "Water", "Lunch order", "People"),
    "ru": ("не приду", "Вода", "Заказ обеда", "Человек"),
}
SIGNS = {"egg": "яйца", "fish": "рыбу", "gluten": "глютен", "milk": "молоко"}


async def solve(episode):
    call, values = episode.call, episode.values
    regret, water, subject, label = WORDS[episode.lang]
    day = {"timeMin": str(values["day"]), "timeMax": str(values["day"]), "maxResults": 50}
    events = (await call("google_calendar", "list_events", **day)).json()["events"]
    [event] = [each for each in events if each["summary"] == values["workshop"]]
    said = {guest["email"]: "" for guest in event["attendees"]}
    for found in (await call("emails", "search_emails", query=values["workshop"])).json()["emails"]:
        mail = (await call("emails", "read_email", email_id=found["id"])).json()
        said[mail["from"].split("<")[1].rstrip(">")] += mail["body"]
    coming = [text for text in said.values() if regret not in text]
    avoided = {
        en for en, ru in SIGNS.items() for text in coming if f"to {en}" in text or ru in text
    }

    sheet = await call(
        "excel", "read_data_from_excel", filepath="Options.xlsx", sheet_name="Options"
    )
    menu, shopping = {}, Counter()
    for course, _, dish in sorted(sheet.json()["rows"][1:]):
        if course in menu:
            continue
        recipe = (await call("kulinar", "mcp_kulinar_getRecipeById", query=dish)).json()
        if avoided.isdisjoint(recipe["allergens"]):
            batches = len(coming[:: recipe["servings"]])
            menu[course] = [course, dish, batches]
            for food in recipe["ingredients"]:
                if food["quantity"] and food["name"] != water:
                    shopping[food["name"], food["unit"]] += food["quantity"] * batches

    foods = [[name, amount, unit] for (name, unit), amount in shopping.items()]
    sheets = {
        "Menu": [["Course", "Dish", "Batches"], *menu.values()],
        "Shopping": [["Ingredient", "Quantity", "Unit"], *foods],
    }
    await call("excel", "create_workbook", filepath="Lunch.xlsx")
    for name, data in sheets.items():
        await call(
            "excel", "write_data_to_excel", filepath="Lunch.xlsx", sheet_name=name, data=data
        )
    letter = {"subject": subject, "body": f"{label}: {len(coming)}", "attachments": ["Lunch.xlsx"]}
    await call("emails", "send_email", to=values["canteen"], **letter)
