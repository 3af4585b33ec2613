from datetime import timedelta

STAFF = """
    SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    JOIN rzd.stations ON station_name = "OFFICE" AND station_code = 'MOW'
    WHERE "STATUS" = 'active' AND "EMAIL" <> %s ORDER BY "EMPLOYEE_ID"
"""
DISHES = """
    SELECT id, name, allergens FROM recipes.recipes
    WHERE category = %s AND NOT tags ? 'breakfast' ORDER BY id COLLATE "C"
"""
ALLERGENS = {
    "egg": ("eggs", "яйца"),
    "fish": ("fish", "рыбу"),
    "gluten": ("gluten", "глютен"),
    "milk": ("milk and all dairy products", "молоко и все молочные продукты"),
}
ALLERGY = (
    "Hello,\n\nAbout the lunch: I am allergic to {}, even in a sauce.",
    "Добрый день!\n\nНасчёт обеда: у меня аллергия на {}, даже в составе соуса.",
)
REGRET = (
    "Hello,\n\nI am sorry, but I will not come: I have to be at a customer's that day.",
    "Добрый день!\n\nК сожалению, не приду: в этот день мне нужно быть у клиента.",
)


def prepare(scene):
    random = scene.random
    guests = random.sample(scene.query(STAFF, [scene.owner]), random.randint(16, 34))
    start = scene.now + timedelta(days=random.choice([7, 8, 9, 14, 15, 16]), hours=2)
    workshop = scene.text("Process mapping workshop", "Семинар по описанию процессов")
    invited = [scene.owner, *sorted(guest["email"] for guest in guests)]
    scene.add_event(workshop, start, start + timedelta(hours=4), attendees=invited)

    # The third guest with an allergy drops out later, and so does one without.
    *avoided, lapsed = allergens = random.sample(sorted(ALLERGENS), 3)
    letters = [
        (guest, scene.text(*ALLERGY).format(scene.text(*ALLERGENS[allergen])), 6)
        for guest, allergen in zip(guests, allergens, strict=False)
    ]
    letters += [(guest, scene.text(*REGRET), 4) for guest in guests[2:4]]
    for guest, body, days_ago in letters:
        sent = scene.now - timedelta(days=days_ago, minutes=-random.randrange(480))
        sender = f"{guest['name']} <{guest['email']}>"
        scene.add_mail(sender, f"Re: {workshop}", f"{body}\n\n{guest['name']}", date=sent)

    options = []
    for course in ("salad", "soup", "main", "dessert"):
        dishes = scene.query(DISHES, [course])
        random.shuffle(dishes)
        unsafe = [dish for dish in dishes if {*avoided} & {*dish["allergens"]}]
        safe = [dish for dish in dishes if dish not in unsafe]
        safe.sort(key=lambda dish: lapsed not in dish["allergens"])
        ranked = [*unsafe[: random.randint(1, 2)], safe[0], *unsafe[2:3], safe[-1]]
        options += [[course, rank, dish["name"]] for rank, dish in enumerate(ranked, 1)]
    random.shuffle(options)
    sheet = [["Course", "Preference", "Dish"], *sorted(options, key=lambda option: option[0])]
    scene.write("Options.xlsx", scene.workbook({"Options": sheet}))
    scene.values.update(workshop=workshop, day=start.date(), canteen="canteen@ladoga.example")
    scene.values.update(people=len(invited) - 2, avoided=avoided, options=options)
