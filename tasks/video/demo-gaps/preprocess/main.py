from datetime import date, timedelta

PRODUCTS = 'sf_data."SALES_DW__PUBLIC__PRODUCTS"'
FILMED = f"""
    SELECT "CATEGORY" AS name FROM {PRODUCTS} JOIN youtube.videos ON "PRODUCT_ID" = ANY (tags)
    GROUP BY 1 ORDER BY min("PRODUCT_ID")
"""
GAPS = f"""
    SELECT "PRODUCT_ID" AS id, "PRODUCT_NAME" AS name
    FROM {PRODUCTS} p JOIN sf_data."SALES_DW__PUBLIC__ORDERS" o USING ("PRODUCT_ID")
    WHERE "CATEGORY" = ANY (%s) AND "ORDER_DATE" BETWEEN %s AND '2026-02-28'
      AND o."STATUS" <> 'cancelled' AND p."STATUS" = 'active' AND "STOCK_QUANTITY" > 0
      AND NOT EXISTS (SELECT FROM youtube.videos WHERE "PRODUCT_ID" = ANY (tags))
    GROUP BY 1 ORDER BY sum("TOTAL_AMOUNT") DESC, 1 LIMIT 6
"""
ADD_VIDEO = """
    INSERT INTO youtube.videos (video_id, title, description, channel_id, channel_title,
                                published_at, duration, view_count)
    SELECT %s, %s, %s, channel_id, title, '2026-02-27 15:00', 'PT3M20S', 214
    FROM youtube.channels WHERE custom_url = %s
"""
ABOUT = (
    "{name}, item {id} in the Ladoga Office catalogue.",
    "{name}, артикул {id} в каталоге «Ладога Офис».",
)


def prepare(scene):
    random = scene.random
    categories = [category["name"] for category in random.sample(scene.query(FILMED), 2)]
    since = date(2025, random.randint(3, 12), 1)
    dropped, sold_out, just_filmed, filmed_by_others = random.sample(
        scene.query(GAPS, [categories, since]), 4
    )
    change = f'UPDATE {PRODUCTS} SET "{{}}" = %s WHERE "PRODUCT_ID" = %s'
    scene.query(change.format("STATUS"), ["discontinued", dropped["id"]])
    scene.query(change.format("STOCK_QUANTITY"), [0, sold_out["id"]])
    for product, channel in (
        (just_filmed, "@ladogaoffice"),
        (filmed_by_others, "@ladogaofficeclips"),
    ):
        about = scene.text(*ABOUT).format(**product)
        scene.query(ADD_VIDEO, [f"v{random.getrandbits(40):010x}", product["name"], about, channel])

    weekdays = [day for n in range(6, 25) if (day := scene.today + timedelta(n)).weekday() < 5]
    presenter = random.choice(scene.staff(role=("Content Manager", "Контент-менеджер")))
    scene.values.update(first_category=categories[0], second_category=categories[1], since=since)
    scene.values.update(days=sorted(random.sample(weekdays, 4)), presenter=presenter["email"])
