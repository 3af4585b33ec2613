import json

from .texts import OFFER, THANKS

REVIEWS = """
    SELECT DISTINCT ON (v.published_at::date) video_id, v.published_at::date AS day, snippets
    FROM youtube.channels JOIN youtube.videos v USING (channel_id)
    JOIN youtube.transcripts USING (video_id)
    WHERE custom_url = '@desktest' AND v.published_at >= '2026-01-01' ORDER BY 2, 1
"""
RECOUNT = """
    UPDATE youtube.videos SET view_count = %(views)s, like_count = %(views)s / 40,
           comment_count = %(views)s / 400 WHERE video_id = %(video_id)s
"""


def sponsor_videos(scene, terms):
    """Puts a mention into seven reviews, oldest first. The amendment starts with the fourth."""
    random, old, new = scene.random, terms["deadline"], terms["new_deadline"]
    videos = sorted(random.sample(scene.query(REVIEWS), 7), key=lambda video: video["day"])
    # The second at which each case's line begins.
    before = {"last moment": old, "late by the old terms": old + 9.5, "early": 21.4}
    after = {"no code": 33.2, "late by any terms": new + 4.5, "over the limit": 42.7}
    seconds = before | {"saved by the amendment": new - 6.3} | after
    cases = [*random.sample([*before], 3), "saved by the amendment", *random.sample([*after], 3)]

    for video, case in zip(videos, cases, strict=True):
        offer = "" if case == "no code" else scene.text(*OFFER).format(**terms)
        start = seconds[case]
        lines = [s for s in video["snippets"] if not -s["duration"] < s["start"] - start < 7]
        lines.append({"text": scene.text(*THANKS) + offer, "start": start, "duration": 7.0})
        lines.sort(key=lambda line: line["start"])
        update = "UPDATE youtube.transcripts SET snippets = %s WHERE video_id = %s"
        scene.query(update, [json.dumps(lines), video["video_id"]])
        video["views"] = random.randint(4000, 24000) + 60000 * (case == "over the limit")
        scene.query(RECOUNT, video)
    return videos
