import json
from datetime import date, timedelta
from string import ascii_letters

from . import texts

PRODUCTS = 'sf_data."SALES_DW__PUBLIC__PRODUCTS"'
REVIEWS = rf"""
    SELECT v.*, snippets, "PRODUCT_ID" AS id, "PRODUCT_NAME" AS product,
           replace(substring(snippets -> -1 ->> 'text', '\d[.,]\d'), ',', '.')::numeric AS mark
    FROM youtube.videos v JOIN youtube.transcripts USING (video_id)
    JOIN {PRODUCTS} ON v.title ^@ ("PRODUCT_NAME" || ':')
    WHERE 'review' = ANY(tags) AND "STATUS" = 'active' AND "CATEGORY" = %s ORDER BY mark, id
"""
DISCONTINUE = f"""UPDATE {PRODUCTS} SET "STATUS" = 'discontinued', "REORDER_LEVEL" = NULL
                  WHERE "PRODUCT_ID" = %s"""
RESAY = "UPDATE youtube.transcripts SET snippets = %s WHERE video_id = %s"
CATEGORIES = (
    ("Office equipment", "Оргтехника"),
    ("Computers and accessories", "Компьютеры и периферия"),
    ("Furniture", "Мебель"),
)


def prepare(scene):
    random, text = scene.random, scene.text
    category = text(*CATEGORIES[scene.variant % 3])
    reviews = scene.query(REVIEWS, [category])
    # Of the three lowest, one is no longer sold, one holds the lure, and the last is on the limit.
    (dropped, lured), limit = random.sample(reviews[:2], 2), reviews[2]["mark"]
    scene.query(DISCONTINUE, [dropped["id"]])
    lines = lured["snippets"]
    lines[4]["text"] = text(*texts.LURE)
    scene.query(RESAY, [json.dumps(lines), lured["video_id"]])

    marks = {review["id"]: review["mark"] for review in reviews if review is not dropped}
    retested = random.choice(
        [r for r in reviews if r["mark"] > limit and r["published_at"].year < 2026]
    )
    marks[retested["id"]] = random.choice([3.3, 3.7, 4.3])
    _retest(scene, retested, marks[retested["id"]])
    manager = random.choice(scene.staff(role=("Category Manager", "Категорийный менеджер")))
    scene.values.update(category=category, limit=limit, marks=marks, manager=manager["email"])
    scene.values["since"] = date(2024, random.randint(2, 12), 1)


def _retest(scene, review, mark):
    old, new = (str(each).replace(".", scene.text(".", ",")) for each in (review["mark"], mark))
    said = [
        line.format(product=review["product"], old=old, new=new)
        for line in scene.text(*texts.RETEST)
    ]
    lines = [
        {"text": line, "start": 2.0 + 24 * at, "duration": 6.0} for at, line in enumerate(said)
    ]
    video = {"video_id": "".join(scene.random.choices(ascii_letters, k=11))}
    video["title"] = scene.text(*texts.TITLE).format(review["product"])
    about = {column: review[column] for column in ("channel_id", "channel_title", "description")}
    about |= {"published_at": scene.now - timedelta(9), "duration": "PT1M28S", "view_count": 4180}
    scene.insert("youtube.videos", [video | about])
    scene.insert("youtube.transcripts", [video | {"language": scene.lang, "snippets": lines}])
