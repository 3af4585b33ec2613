from pytest_cowork import Form, Slides

DISH = """
    SELECT d.name, d.category, d.allergens || coalesce(s.allergens, '[]') AS allergens,
           CASE WHEN d.tags ? 'vegan' THEN 0 WHEN d.tags ? 'vegetarian' THEN 1 ELSE 2 END AS diet
    FROM recipes.recipes d LEFT JOIN recipes.recipes s ON s.id = %s WHERE d.id = %s
"""
DIETS = (("vegan", "vegetarian", "regular"), ("веганское", "вегетарианское", "обычное"))


def card(scene, dish):
    allergens = [scene.values["wording"][code] for code in sorted(set(dish["allergens"]))]
    lines = {
        scene.text("Allergens", "Аллергены"): allergens or scene.text("none", "отсутствуют"),
        scene.text("Diet", "Тип"): scene.text(*DIETS)[dish["diet"]],
    }
    return Slides("Cards.pptx", slide=dish["name"], states=lines)


def expect(scene):
    dishes = [
        scene.query(DISH, [sauce, dish])[0]
        for _, dish, sauce, status in sorted(scene.values["buffet"])
        if status == "confirmed"
    ]
    vote = scene.text("Which dish did you like most?", "Какое блюдо понравилось больше всего?")
    wish = scene.text("What should we add next time?", "Что добавить в следующий раз?")
    options = [dish["name"] for dish in dishes if dish["category"] != "drink"]
    questions = [
        {"title": vote, "required": True, "options": options},
        {"title": wish, "required": False},
    ]
    return [
        Slides("Cards.pptx", titles=[dish["name"] for dish in dishes]),
        *(card(scene, dish) for dish in dishes),
        Form(scene.text("Best dish", "Лучшее блюдо"), questions),
    ]
