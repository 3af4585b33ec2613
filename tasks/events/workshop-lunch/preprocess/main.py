from datetime import timedelta

from .texts import ALLERGENS, ALLERGY, REGRET

DISHES = """
    SELECT id, name, allergens FROM recipes.recipes
    WHERE category = %s AND NOT tags ? 'breakfast' ORDER BY id COLLATE "C"
"""


def prepare(scene):
    random = scene.random
    guests = random.sample(scene.staff(office=("Moscow", "Москва")), random.randint(16, 34))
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
        scene.add_mail(guest, f"Re: {workshop}", f"{body}\n\n{guest['name']}", date=sent)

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
