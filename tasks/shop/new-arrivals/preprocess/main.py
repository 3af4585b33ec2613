from .texts import COLUMNS, GROUPS, HEADING, LETTER, TERMS

CATEGORY = "SELECT name FROM wc.product_categories WHERE slug = %s"
KNOWN = """
    SELECT id, sku, name, regular_price FROM wc.products
    WHERE type = 'simple' AND status = 'publish' AND sku LIKE 'PRD-%%'
      AND categories -> 1 ->> 'slug' = 'writing' ORDER BY id
"""


def prepare(scene):
    random, new, markups = scene.random, [], []
    numbers = iter(random.sample(range(4000, 9000), 8))
    for group, (slug, goods, costs) in GROUPS.items():
        markup = random.randrange(30, 65, 5)
        [category] = scene.query(CATEGORY, [slug])
        markups.append({"Group": group, "Sub-category": category["name"], "Markup, %": markup})
        for kind in random.sample(goods, random.randint(1, 2)):
            name = f"{scene.text(*kind)} Kantselia {random.choice(['Nova', 'Alto', 'Vento'])}"
            line = {"sku": f"PRD-{next(numbers)}", "name": name, "group": group, "slug": slug}
            new.append(line | {"markup": markup, **_boxes(random, random.randint(*costs))})
    scene.write("Markups.xlsx", scene.workbook({"Markups": markups}))

    # One article is in the shop already, and keeps its price.
    known = random.choice(scene.query(KNOWN, []))
    known |= {"group": "G10", **_boxes(random, int(known["regular_price"]) // 2)}
    fields = ("sku", "name", "group", "boxes", "size", "box_price")
    lines = [[line[field] for field in fields] for line in (*new, known)]
    random.shuffle(lines)

    number = f"KT-{random.randrange(10000, 100000)}"
    heading = scene.text(*HEADING).format(number)
    note = scene.pdf([heading, scene.text(*TERMS), [scene.text(*COLUMNS), *lines]])
    subject, files = heading.removeprefix("# "), {f"{number}.pdf": note}
    scene.add_mail("orders@kantselia.example", subject, scene.text(*LETTER), attachments=files)
    scene.values.update(number=number, new=new, known=known)


def _boxes(random, cost):
    size = random.choice([6, 10, 12, 24])
    return {"boxes": random.randint(2, 7), "size": size, "box_price": cost * size}
