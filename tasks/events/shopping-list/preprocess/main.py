from datetime import timedelta

from .texts import DISH, GOODS, HEADER, LIQUID, ORDERS, TITLE

# Every soup, main and salad here has carrots and onions.
COURSES = [["borscht", "shchi"], ["plov", "cabbage-rolls", "turkey-prunes"], ["vinegret"]]
RECIPE = "SELECT id, name, servings, ingredients FROM recipes.recipes WHERE id = %s"


def used(menu, name):
    return sum(
        part["quantity"] * dish["portions"] // dish["servings"]
        for dish in menu
        for part in dish["ingredients"]
        if part["name"] == name
    )


def prepare(scene):
    random, day = scene.random, scene.today + timedelta(scene.random.choice([3, 7, 9, 10]))
    menu = [scene.query(RECIPE, [random.choice(course)])[0] for course in COURSES]
    for dish in menu:
        dish["portions"] = dish["servings"] * random.randint(7, 12)

    goods, listed = {}, [scene.text(*HEADER)]
    codes = sorted(random.sample(range(1000, 9999), len(GOODS)))
    for code, (names, pack, usual) in zip(codes, GOODS, strict=True):
        name, price = scene.text(*names), usual * random.randint(90, 115) // 100
        unit = scene.text("l", "л") if names[0] == LIQUID else scene.text("kg", "кг")
        goods[name] = {"article": f"A-{code}", "pack": pack, "price": price}
        listed.append([f"A-{code}", name, f"{pack / 1000:g} {unit}", price])
    address = "orders@ambar.example"
    heading = [scene.text(*TITLE), scene.text(*ORDERS).format(address)]
    scene.write("Prices.pdf", scene.pdf([*heading, listed]))

    potatoes, carrots, onions, beetroot = list(goods)[4:8]
    lots = [
        (onions, used(menu, onions) - 1000, 20),  # With the next lot, more than enough.
        (onions, 1200, 31),
        (carrots, used(menu, carrots) - 2000, 0),  # On its last day, and leaves just two packs.
        (potatoes, 5000, -1),  # Good today, but not on the day.
        (potatoes, 500 * random.randint(2, 5), 14),
        (beetroot, 100 * random.randint(11, 16), 9),
    ]
    pantry = [(name, grams, day + timedelta(days)) for name, grams, days in random.sample(lots, 6)]
    scene.add_spreadsheet(
        "Kitchen", {"Pantry": [["Product", "Grams", "Use by"], *map(list, pantry)]}
    )
    lines = "\n".join(scene.text(*DISH).format(**dish) for dish in menu)
    scene.values.update(day=day, menu=lines, goods=goods, pantry=pantry, address=address)
    scene.values["portions"] = {dish["id"]: dish["portions"] for dish in menu}
