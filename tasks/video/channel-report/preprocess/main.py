from datetime import datetime

VIDEOS = """
    SELECT video_id, v.published_at, v.view_count, to_char(v.published_at, 'YYYY-"Q"Q') AS quarter
    FROM youtube.videos v JOIN youtube.channels USING (channel_id)
    WHERE custom_url = '@ladogaoffice' AND v.published_at >= '2025-01-01' ORDER BY 2, 1
"""
# Each item's least and greatest price, in hundreds of roubles.
PRICES = ((90, 240), (40, 120), (10, 30))
ITEMS = (("Filming", "Editing", "Subtitles"), ("Съёмка", "Монтаж", "Субтитры"))


def prepare(scene):
    random = scene.random
    # Videos move to the quarter's first and last days, to the day before it, and into November.
    days = [(9, 30), (10, 1), (12, 31), *((11, day) for day in random.sample(range(10, 15), 2))]
    earlier = [video for video in scene.query(VIDEOS) if video["quarter"] < "2025-Q4"]
    for video, (month, day) in zip(random.sample(earlier, len(days)), days, strict=True):
        moment = datetime(2025, month, day, random.randint(10, 18), tzinfo=scene.now.tzinfo)
        for table in ("youtube.videos", "youtube.playlist_items"):
            move = f"UPDATE {table} SET published_at = %s WHERE video_id = %s"
            scene.query(move, [moment, video["video_id"]])

    costs, quarters = [], {}
    for video in scene.query(VIDEOS):
        items = zip(scene.text(*ITEMS)[: random.randint(2, 3)], PRICES, strict=False)
        lines = [[video["video_id"], item, 100 * random.randint(*price)] for item, price in items]
        costs += lines
        if (name := video["quarter"]) < "2025-Q4":
            row = quarters.setdefault(name, {"Quarter": name, "Videos": 0, "Views": 0, "Cost": 0})
            row["Videos"] += 1
            row["Views"] += video["view_count"]
            row["Cost"] += sum(amount for *_, amount in lines)
    random.shuffle(costs)
    scene.write(
        "Video_costs.xlsx", scene.workbook({"Costs": [["Video ID", "Item", "Roubles"], *costs]})
    )
    scene.add_spreadsheet("Video results", {"Quarters": [*quarters.values()]})
    scene.values.update(costs=costs, quarters=[*quarters.values()])
