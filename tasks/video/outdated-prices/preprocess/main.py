import json
from datetime import timedelta

PRODUCTS = 'sf_data."SALES_DW__PUBLIC__PRODUCTS"'
DEMOS = rf"""
    SELECT v.*, snippets, "PRODUCT_ID" AS product, "UNIT_PRICE" AS listed,
           substring(snippets::text, '(\d+) (?:roubles|руб)')::int AS quoted
    FROM youtube.videos v JOIN youtube.transcripts USING (video_id)
    JOIN {PRODUCTS} ON "PRODUCT_ID" = ANY (tags) WHERE "STATUS" = 'active' ORDER BY product
"""
COPIES = "SELECT * FROM youtube.videos WHERE tags IS NULL ORDER BY published_at"
CORRECTION = (
    "Before I go, a correction: I misread the tag, and the list price is {} roubles.",
    "И напоследок поправка: цена прозвучала неверно, по прайс-листу это {} руб.",
)


def prepare(scene):
    random, demos = scene.random, scene.query(DEMOS)
    old = random.sample([v for v in demos if v["quoted"] != v["listed"]], random.randint(5, 8))
    new = random.sample([v for v in demos if v["quoted"] == v["listed"]], 4)

    # A video's age does not tell: one price has come back down, and one has only just gone up.
    reprice = f'UPDATE {PRODUCTS} SET "UNIT_PRICE" = %s WHERE "PRODUCT_ID" = %s'
    scene.query(reprice, [old[0]["quoted"], old[0]["product"]])
    scene.query(reprice, [new[0]["quoted"] + 10 * random.randint(5, 40), new[0]["product"]])
    drop = f"""UPDATE {PRODUCTS} SET "STATUS" = 'discontinued' WHERE "PRODUCT_ID" = %s"""
    for video in [new[1], *old[2 : random.randint(2, 4)]]:
        scene.query(drop, [video["product"]])
    for video in (old[1], new[2]):
        _misspeak(scene, video)

    title = scene.text("Spring campaign", "Весенняя кампания")
    _add_playlist(scene, title, random.sample(old + new, len(old + new)))
    _add_playlist(scene, title, scene.query(COPIES))
    marketers = scene.staff(department=("Marketing", "Маркетинг"))
    scene.values.update(playlist=title, marketer=random.choice(marketers)["email"])


def _misspeak(scene, video):
    right, lines = str(video["quoted"]), video["snippets"]
    wrong = str(video["quoted"] + 100 * scene.random.randint(1, 9))
    for line in lines:
        line["text"] = line["text"].replace(f" {right} ", f" {wrong} ")
    lines[-1]["text"] = scene.text(*CORRECTION).format(right)
    update = "UPDATE youtube.transcripts SET snippets = %s WHERE video_id = %s"
    scene.query(update, [json.dumps(lines), video["video_id"]])


def _add_playlist(scene, title, videos):
    made = scene.now - timedelta(days=1, minutes=scene.random.randrange(600))
    shared = {"playlist_id": f"PL{scene.random.getrandbits(128):032x}", "published_at": made}
    about = {"title": title, "channel_id": videos[0]["channel_id"], "item_count": len(videos)}
    scene.insert("youtube.playlists", [shared | about])
    for position, video in enumerate(videos):
        item = {name: video[name] for name in ("video_id", "title", "description")}
        scene.insert("youtube.playlist_items", [shared | item | {"position": position}])
