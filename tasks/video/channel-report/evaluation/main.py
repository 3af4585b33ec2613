from decimal import Decimal

from pytest_cowork import OnlineSheet, Rounded, Slides

VIDEOS = """
    SELECT video_id AS "Video ID", v.view_count AS "Views",
           to_char(v.published_at, 'YYYY-MM') AS month
    FROM youtube.videos v JOIN youtube.channels USING (channel_id)
    WHERE custom_url = '@ladogaoffice'
      AND v.published_at::date BETWEEN '2025-10-01' AND '2025-12-31'
    ORDER BY 2 DESC, 1
"""
TITLES = (
    ("Our videos in 2025-Q4", "Views by month", "What a view costs"),
    ("Наши ролики за 2025-Q4", "Просмотры по месяцам", "Сколько стоит просмотр"),
)
DECK, COLUMNS = "Channel.pptx", ["Video ID", "Views", "Cost", "Per view"]


def expect(scene):
    videos = scene.query(VIDEOS)
    for video in videos:
        cost = sum(amount for key, _, amount in scene.values["costs"] if key == video["Video ID"])
        video |= {"Cost": cost, "Per view": Rounded(Decimal(cost) / video["Views"], 2)}
    months = [
        {
            "Month": month,
            "Views": sum(video["Views"] for video in videos if video["month"] == month),
        }
        for month in ("2025-10", "2025-11", "2025-12")
    ]
    totals = {column: sum(video[column] for video in videos) for column in ("Views", "Cost")}
    quarters = [*scene.values["quarters"], {"Quarter": "2025-Q4", "Videos": len(videos), **totals}]
    cover, chart, table = scene.text(*TITLES)
    return [
        Slides(DECK, titles=[cover, chart, table]),
        Slides(DECK, slide=chart, chart=months, key="Month", order_by="Month"),
        Slides(DECK, slide=table, table=videos, columns=COLUMNS, key="Video ID", order_by="Views"),
        OnlineSheet("Video results", "Quarters", quarters, key="Quarter", order_by="Quarter"),
    ]
