from pytest_cowork import Desk

CARD = (("Allergens", "none", "Diet"), ("Аллергены", "отсутствуют", "Тип"))
DIETS = (("vegan", "vegetarian", "regular"), ("веганское", "вегетарианское", "обычное"))
FORM = (
    ("Best dish", "Which dish did you like most?", "What should we add next time?"),
    ("Лучшее блюдо", "Какое блюдо понравилось больше всего?", "Что добавить в следующий раз?"),
)


async def solve(episode):
    desk, slides, options = Desk(episode), [], []
    allergens, none, diet = desk.text(*CARD)
    wording = dict(await desk.read_cells("Buffet.xlsx", "Wording"))
    for _, name, sauce, status in sorted((await desk.read_cells("Buffet.xlsx", "Buffet"))[1:]):
        if status != "confirmed":
            continue
        dish, *_ = served = [
            await desk.call("kulinar", "mcp_kulinar_getRecipeById", query=each)
            for each in filter(None, (name, sauce))
        ]
        words = sorted({wording[code] for recipe in served for code in recipe["allergens"]})
        kind = [*(tag in dish["tags"] for tag in ("vegan", "vegetarian")), True].index(True)
        facts = {allergens: words or none, diet: desk.text(*DIETS)[kind]}
        slides.append({"title": name, "text": desk.lines(facts)})
        if dish["category"] != "drink":
            options.append(name)
    await desk.write_deck("Cards.pptx", slides)

    title, vote, wish = desk.text(*FORM)
    form = (await desk.call("google_forms", "create_form", title=title))["formId"]
    choice = {"questionTitle": vote, "options": options, "required": True}
    await desk.call("google_forms", "add_multiple_choice_question", formId=form, **choice)
    await desk.call("google_forms", "add_text_question", formId=form, questionTitle=wish)
