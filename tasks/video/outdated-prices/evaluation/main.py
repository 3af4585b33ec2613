from collections import Counter

from pytest_cowork import Mail, Sheet

EDITS = r"""
    SELECT video_id AS "Video ID", "PRODUCT_ID" AS "Product ID",
           CASE "STATUS" WHEN 'discontinued' THEN 'remove' ELSE 'recut' END AS "Action",
           v.view_count AS "Views", price AS "Quoted price", "UNIT_PRICE" AS "List price",
           floor(start)::int AS "Second"
    FROM youtube.channels JOIN youtube.playlists p USING (channel_id)
    JOIN youtube.playlist_items USING (playlist_id)
    JOIN youtube.videos v USING (video_id) JOIN youtube.transcripts USING (video_id)
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_ID" = ANY (tags),
    LATERAL (SELECT start, found::int AS price
             FROM jsonb_to_recordset(snippets) AS line(text text, start numeric),
                  substring(text, '(\d+) (?:roubles|руб)') AS found
             WHERE found IS NOT NULL ORDER BY start DESC LIMIT 1) AS said
    WHERE custom_url = '@ladogaoffice' AND p.title = %(playlist)s
      AND ("STATUS" = 'discontinued' OR price <> "UNIT_PRICE")
    ORDER BY "Views" DESC, 2
"""


def expect(scene):
    edits = scene.query(EDITS, scene.values)
    actions = Counter(edit["Action"] for edit in edits)
    return [
        Sheet("Video_edits.xlsx", "Edits", edits, key="Video ID", order_by="Views"),
        Mail(
            to=scene.values["marketer"],
            subject=scene.text("Video edits", "Правки в видео"),
            states={
                scene.text("To recut", "Перемонтировать"): actions["recut"],
                scene.text("To remove", "Удалить"): actions["remove"],
            },
            attachments=["Video_edits.xlsx"],
        ),
    ]
