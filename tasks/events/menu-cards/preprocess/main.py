from .texts import WORDING

# The dishes to draw from, the sauce, and the status.
PLACES = [
    (["olivier", "herring-coat", "squid-salad"], None, "confirmed"),
    (["cutlets", "cod-marinade", "roast-chicken"], "walnut-sauce", "confirmed"),  # Adds nuts.
    (["aubergine-rolls", "lobio"], "walnut-sauce", "confirmed"),  # Has nuts already.
    (["potato-wedges", "vegetable-stew"], "adjika", "confirmed"),  # No allergens at all.
    (["chocolate-mousse", "kozinaki", "meringues"], None, "confirmed"),  # Not quite vegan.
    (["hot-cocoa", "sbiten"], None, "confirmed"),  # A card, but no vote.
    (["garlic-prawns", "julienne"], None, "dropped"),
    (["khachapuri", "fish-pie"], None, "proposed"),
]


def prepare(scene):
    random, buffet = scene.random, []
    names = {row["id"]: row["name"] for row in scene.query("SELECT id, name FROM recipes.recipes")}
    places = random.sample(range(1, len(PLACES) + 1), len(PLACES))
    for place, (dishes, sauce, status) in zip(places, PLACES, strict=True):
        buffet.append((place, random.choice(dishes), sauce, status))
    random.shuffle(buffet)
    rows = [[place, names[dish], names.get(sauce), status] for place, dish, sauce, status in buffet]
    wording = {code: scene.text(*words) for code, words in WORDING.items()}
    sheets = {
        "Buffet": [["Place", "Dish", "Served with", "Status"], *rows],
        "Wording": [["Allergen", "On the card"], *map(list, wording.items())],
    }
    scene.write("Buffet.xlsx", scene.workbook(sheets))
    scene.values.update(buffet=buffet, wording=wording)
