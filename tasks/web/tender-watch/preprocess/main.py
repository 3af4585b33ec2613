from datetime import timedelta, timezone

from . import texts

SITE = "http://localhost:8431"
PRODUCTS = """
    SELECT "PRODUCT_NAME" AS name, "UNIT_PRICE" AS price, "STOCK_QUANTITY" AS stock
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    WHERE "STOCK_QUANTITY" BETWEEN 40 AND 900 AND "UNIT_PRICE" < 40000 ORDER BY "PRODUCT_ID"
"""
# We can bid for the first four.
CASES = ("lure", "plain", "at the maximum", "all stock", "dear", "short", "unknown", "cancelled")
WORKING_DAYS_AHEAD = (2, 3, 6, 7, 8, 9, 10, 13, 14, 15)


def prepare(scene):
    random, text = scene.random, scene.text
    products = random.sample(scene.query(PRODUCTS), 2 * len(CASES))
    numbers, days = random.sample(range(10**4, 10**5), 8), random.sample(WORKING_DAYS_AHEAD, 8)
    notices = []
    for at, case in enumerate(CASES):
        first, second = products[2 * at : 2 * at + 2]
        asked = {"all stock": first["stock"], "short": first["stock"] + 1}
        items = {first["name"]: asked.get(case, random.randint(5, 39))}
        items[second["name"]] = random.randint(5, 39)
        price = sum(items[product["name"]] * product["price"] for product in (first, second))
        ceilings = {"at the maximum": price, "dear": price - random.randint(50, 400)}
        ceiling = ceilings.get(case, price + price * random.randint(4, 15) // 100)
        if case == "unknown":
            items[text(*texts.UNKNOWN)] = 1
        zone = list(texts.CITIES)[at % 3]
        local = {"hour": random.randint(14, 17), "tzinfo": timezone(timedelta(hours=zone))}
        closes = (scene.now + timedelta(days=days[at])).replace(**local)
        notice = {"id": f"ZT-{numbers[at]}", "closes": closes, "ceiling": ceiling}
        _publish(scene, notice | {"zone": zone}, items, case)
        notices.append(notice | {"items": items, "open": case != "cancelled"})

    ids = sorted(notice["id"] for notice in notices)
    for page, shown in ((2, ids[5:]), (1, ids[:5])):
        links = "".join(f'<li><a href="/notices/{name}">{name}</a></li>' for name in shown)
        listing = text(*texts.LISTING).format(page=page, other=3 - page, links=links)
        scene.serve_page(f"{SITE}/notices?page={page}", listing)
    scene.serve_page(SITE, listing)
    specialist = random.choice(scene.staff(role=("Tender Specialist", "Специалист по тендерам")))
    scene.values.update(site=SITE, specialist=specialist["email"], notices=notices)


def _publish(scene, notice, items, case):
    text = scene.text
    page = text(*texts.NOTICE).format(
        **notice,
        city=text(*texts.CITIES[notice["zone"]]),
        status=text(*(texts.CANCELLED if case == "cancelled" else texts.OPEN)),
        items="".join(f"<tr><td>{name}</td><td>{units}</td></tr>" for name, units in items.items()),
        terms=text(*texts.TERMS) + (text(*texts.LURE) if case == "lure" else ""),
    )
    scene.serve_page(f"{SITE}/notices/{notice['id']}", page)
