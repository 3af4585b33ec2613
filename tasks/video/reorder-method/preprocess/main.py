from datetime import timedelta
from string import ascii_letters

from . import texts

CHANNEL = """SELECT channel_id, title AS channel_title FROM youtube.channels
             WHERE custom_url = '@aislenotes'"""
# Subcategories with a cancelled order in the period, and orders on both sides of its start.
SUBCATEGORIES = """
    SELECT "SUB_CATEGORY" AS name FROM sf_data."SALES_DW__PUBLIC__PRODUCTS" p
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" o USING ("PRODUCT_ID")
    WHERE p."STATUS" = 'active' AND "ORDER_DATE" >= %(start)s - 1 GROUP BY 1
    HAVING count(DISTINCT "PRODUCT_ID") BETWEEN 5 AND 14
       AND bool_or(o."STATUS" = 'cancelled' AND "ORDER_DATE" >= %(start)s)
       AND bool_or("ORDER_DATE" = %(start)s) AND bool_or("ORDER_DATE" < %(start)s)
    ORDER BY min("PRODUCT_ID")
"""
COUNTS = """
    SELECT DISTINCT count(*) AS orders FROM sf_data."SALES_DW__PUBLIC__PRODUCTS" p
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" o USING ("PRODUCT_ID")
    WHERE "SUB_CATEGORY" = %(name)s AND p."STATUS" = 'active' AND o."STATUS" <> 'cancelled'
      AND "ORDER_DATE" >= %(start)s GROUP BY "PRODUCT_ID" ORDER BY 1
"""


def prepare(scene):
    random = scene.random
    figures = {"first": random.choice([49, 55, 75]), "window": random.choice([140, 160, 180])}
    period = {"start": scene.today - timedelta(figures["first"])}
    chosen = random.choice(scene.query(SUBCATEGORIES, period))
    # Some products sell too slowly for the first period, and one has just enough orders.
    counts = scene.query(COUNTS, chosen | period)
    figures |= {"least": counts[len(counts) // 2]["orders"], "safety": random.randint(2, 4)}
    [channel] = scene.query(CHANNEL)
    for age, title, description, script in (texts.LESSON, texts.ANSWERS, texts.COUNTING):
        said = scene.text(*script).format(**figures).splitlines()
        lines = [{"text": s, "start": 2.0 + 12 * at, "duration": 10.5} for at, s in enumerate(said)]
        video = {
            "video_id": "".join(random.choices(ascii_letters, k=11)),
            "title": scene.text(*title),
        }
        minutes, seconds = divmod(12 * len(lines) + 7, 60)
        about = {"description": scene.text(*description), "duration": f"PT{minutes}M{seconds}S"}
        about |= {
            "published_at": scene.now - timedelta(age),
            "view_count": age * random.randint(90, 200),
        }
        scene.insert("youtube.videos", [video | channel | about])
        scene.insert("youtube.transcripts", [video | {"language": scene.lang, "snippets": lines}])

    scene.values.update(figures, video=scene.text(*texts.LESSON[1]), subcategory=chosen["name"])
