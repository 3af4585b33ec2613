from datetime import timedelta

MEAT = ["stroganoff", "plov", "turkey-prunes", "cutlets", "roast-chicken", "cabbage-rolls"]
# Each part's range of costs and of votes. The dear fish gains at most 24 votes on the cheap one,
# and the dearer meat and vegetarian dishes together gain at least 26.
PARTS = {
    "dear fish": ((340, 355), (96, 98)),
    "cheap fish": ((190, 200), (74, 77)),
    "dear meat": ((220, 228), (81, 84)),
    "cheap meat": ((140, 148), (64, 67)),
    "dear vegetarian": ((150, 160), (56, 59)),
    "cheap vegetarian": ((90, 100), (41, 44)),
    "entered": ((170, 190), (86, 89)),
    "also entered": ((170, 190), (85, 90)),
    "with nuts": ((105, 120), (68, 73)),
    "with peanuts": ((165, 180), (90, 94)),
}
THURSDAY = 3


def prepare(scene):
    random = scene.random
    meat = random.sample(MEAT[:3], 2) + random.sample(MEAT[3:], 2)
    keys = ["baked-salmon", "cod-marinade", meat[0], meat[2], "fried-tofu", "vegetable-stew"]
    keys += [meat[1], meat[3], "lobio", "spicy-chicken"]
    names = {row["id"]: row["name"] for row in scene.query("SELECT id, name FROM recipes.recipes")}
    dishes = {
        part: {"Dish": names[key], "Cost": random.randint(*costs), "Votes": random.randint(*votes)}
        for key, (part, (costs, votes)) in zip(keys, PARTS.items(), strict=True)
    }
    scene.write("Dishes.xlsx", scene.workbook({"Dishes": random.sample([*dishes.values()], 10)}))

    portions = random.sample(range(120, 141), 5)
    one, two, *free = random.sample([0, 1, 2, 4], 4)
    days = [one, two, THURSDAY, *sorted(free, key=portions.__getitem__)]

    def cost(*parts):
        week = zip(days, ("entered", "also entered", *parts), strict=True)
        return sum(portions[day] * dishes[part]["Cost"] for day, part in week)

    # The money stretches to the favourite with cheap company, or to the two dearer others.
    greedy = cost("dear fish", "cheap meat", "cheap vegetarian")
    best = cost("cheap fish", "dear meat", "dear vegetarian")
    budget = max(greedy, best) // 500 * 500 + 500

    entered = {one: dishes["entered"]["Dish"], two: dishes["also entered"]["Dish"]}
    monday = scene.today + timedelta(6)
    week = [
        {"Date": monday + timedelta(day), "Portions": portions[day], "Dish": entered.get(day)}
        for day in range(5)
    ]
    scene.add_spreadsheet("Canteen", {"Week": week})
    scene.values.update(budget=budget, week=week, dishes=[*dishes.values()])
