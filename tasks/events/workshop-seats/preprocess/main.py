from datetime import timedelta

from .texts import ALLERGENS, FORM, QUESTIONS, WORKSHOPS

# The two dishes of each workshop. Though no name shows it, A always has nuts, and B has fish.
DISHES = {
    "A": [["plov", "roast-chicken"], ["lobio", "aubergine-rolls", "beet-prunes"]],
    "B": [["stroganoff", "cabbage-rolls"], ["caesar", "ukha"]],
    "C": [["cutlets", "julienne"], ["sharlotka", "syrniki"]],
}


def wishes(seats):
    """Each response in turn, as its two choices and its allergies."""
    return [
        ("AC", []),  # Responds again at the end, and so loses this seat.
        ("AB", ["nuts"]),  # Goes to B although A has room.
        ("AB", ["fish"]),  # The allergy is no obstacle at A.
        *[("AC", [])] * (seats["A"] - 1),
        ("AB", ["soy"]),  # A is full.
        ("AB", ["fish"]),  # Waits for A although B has room.
        *[("BC", [])] * (seats["B"] - 1),  # The last finds B full.
        ("BA", []),
        ("CA", ["nuts", "fish"]),
        ("AB", ["nuts"]),  # Waits for the second choice.
        ("AB", []),
    ]


def prepare(scene):
    random = scene.random
    recipes = {
        row["id"]: row["name"] for row in scene.query("SELECT id, name FROM recipes.recipes")
    }
    names = {
        k: scene.text(*name) for k, name in zip("ABC", random.sample(WORKSHOPS, 3), strict=True)
    }
    seats = {key: random.randint(4, 6) for key in names}
    dishes = {key: [random.choice(each) for each in DISHES[key]] for key in names}
    listed = [[names[k], seats[k], *map(recipes.get, dishes[k])] for k in random.sample("ABC", 3)]
    sheets = {
        "Workshops": [["Workshop", "Seats", "First dish", "Second dish"], *listed],
        "Seats": [["Email", "Workshop", "Status", "Position"]],
    }
    scene.add_spreadsheet("Cookery evening", sheets)

    script, titles = wishes(seats), scene.text(*QUESTIONS)
    people = random.sample(scene.staff(office=("Moscow", "Москва")), len(script) - 1)
    entries = [
        (who["email"], *wish) for who, wish in zip([*people, people[0]], script, strict=True)
    ]
    words = {code: scene.text(*word) for code, word in ALLERGENS.items()}
    sent, responses = scene.now - timedelta(days=6), []
    for email, choices, allergies in entries:
        sent += timedelta(minutes=random.randint(3, 30))
        answers = [*map(names.get, choices), [*map(words.get, allergies)] or None]
        responses.append(dict(zip(titles, answers, strict=True)) | {"email": email, "date": sent})
    choice = {"options": [row[0] for row in listed], "required": True}
    questions = [{"title": title, **choice} for title in titles[:2]]
    questions.append({"title": titles[2], "options": [*words.values()], "multiple": True})
    scene.add_form(scene.text(*FORM), questions, responses)
    scene.values.update(form=scene.text(*FORM), names=names, seats=seats, dishes=dishes)
    scene.values["entries"] = entries
