from datetime import timedelta
from html import escape

from .queries import PRODUCTS, SUPPLIERS
from .texts import WORDS

SITE = "http://localhost:8410"


def prepare(scene):
    random, say = scene.random, {key: scene.text(*pair) for key, pair in WORDS.items()}
    scene.values.update(random.choice(scene.query(SUPPLIERS)), site=SITE)
    products = scene.query(PRODUCTS, scene.values)
    tiers = dict(
        zip(("Silver", "Gold", "Platinum"), sorted(random.sample(range(2, 10), 3)), strict=True)
    )
    boxes = {
        p["id"]: random.choice([2, 4, 5, 10] if p["cost"] < 5000 else [1, 2]) for p in products
    }
    unpriced, absent, misprinted, misprinted_earlier = random.sample(list(boxes), 4)

    def page(path, title, *blocks):
        body = "".join(f"<div>{block}</div>" for block in blocks)
        scene.serve_page(f"{SITE}{path}", f"<title>{title}</title><h1>{title}</h1>{body}")

    old, current, coming = (scene.today + timedelta(n + random.randrange(6)) for n in (-70, -8, 3))
    menu, prices, errata = [], {}, {current: misprinted, old: misprinted_earlier}
    for day, percent in ((coming, 130), (current, 114), (old, 104)):
        each = {p["id"]: int(p["cost"] * (percent + random.randrange(9)) / 100) for p in products}
        prices[day] = {code: price * boxes[code] for code, price in each.items()}
        shown = prices[day] | {unpriced: say["ask"]}
        if code := errata.get(day):
            shown[code] += boxes[code] * random.randrange(11, 40)
        if day == current:
            del shown[absent]
        rows = [
            [p["id"], p["name"], boxes[p["id"]], shown[p["id"]]]
            for p in products
            if p["id"] in shown
        ]
        more, title = f'<a href="?page=2">{say["next"]}</a>', say["list"].format(day)
        page(f"/prices/{day}", title, _table([say["header"], *rows[:7]]), more)
        page(f"/prices/{day}?page=2", title, _table([say["header"], *rows[7:]]))
        menu.append(f'<a href="/prices/{day}">{title}</a>')

    news = [say["erratum"].format(day, code, prices[day][code]) for day, code in errata.items()]
    page("/news", say["news"], news[0], say["planted"], news[1])
    page("/terms", say["terms"], say["discounts"], *(f"{t}: {off}%" for t, off in tiers.items()))
    menu += [f'<a href="/{name}">{say[name]}</a>' for name in ("news", "terms")]
    page("/home", escape(scene.values["supplier"]), *menu)
    scene.serve_redirect(SITE, "/home")

    listed = {c: (p, boxes[c]) for c, p in prices[current].items() if c not in (unpriced, absent)}
    tier = random.choice(list(tiers))
    scene.values.update(
        tier=tier, discount=tiers[tier], listed=listed, buyer="purchasing@ladoga.example"
    )


def _table(rows):
    lines = ("".join(f"<td>{escape(str(cell))}</td>" for cell in row) for row in rows)
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
