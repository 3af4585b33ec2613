from collections import Counter

from pytest_cowork import Desk

WORDS = (
    ("Waiting list", "Workshop", "Position"),
    ("Лист ожидания", "Мастер-класс", "Номер в очереди"),
)
CODES = {"орехи": "nuts", "рыба": "fish", "соя": "soy"}


async def registrations(desk):
    """Each person's latest choices and allergens, in the order of those responses."""
    forms = (await desk.call("forms", "list_forms"))["forms"]
    [form] = [each["formId"] for each in forms if each["title"] == desk.values["form"]]
    found = await desk.call("forms", "get_form_responses", formId=form)
    latest = {}
    for response in found["responses"]:
        *choices, allergies = map(response["answers"].get, found["questions"])
        codes = {CODES.get(word.lower(), word.lower()) for word in allergies or ()}
        latest.pop(response["respondentEmail"], None)
        latest[response["respondentEmail"]] = choices, codes
    return latest


async def solve(episode):
    desk, seats, allergens = Desk(episode), {}, {}
    found = await desk.call("google_sheet", "search_spreadsheets", query="Cookery evening")
    book = {"spreadsheet_id": found["spreadsheets"][0]["id"]}
    listed = await desk.call("google_sheet", "get_sheet_data", **book, sheet="Workshops")
    for name, count, *dishes in listed["values"][1:]:
        seats[name], allergens[name] = count, set()
        for dish in dishes:
            recipe = await desk.call("howtocook", "mcp_howtocook_getRecipeById", query=dish)
            allergens[name].update(recipe["allergens"])

    subject, workshop, position = desk.text(*WORDS)
    joined, rows = Counter(), []
    for email, (choices, codes) in (await registrations(desk)).items():
        safe = [name for name in choices if not allergens[name] & codes]
        name = ([name for name in safe if joined[name] < seats[name]] or safe)[0]
        joined[name] += 1
        if (over := joined[name] - seats[name]) > 0:
            rows.append([email, name, "waiting", over])
            await desk.send(email, subject, {workshop: name, position: over})
        else:
            rows.append([email, name, "seated", None])
    await desk.call("google_sheet", "update_cells", **book, sheet="Seats", range="A2", data=rows)
