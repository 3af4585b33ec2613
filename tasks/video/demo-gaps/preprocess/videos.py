from string import ascii_letters, digits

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
ADD_UPLOAD = """
    INSERT INTO youtube.playlist_items (playlist_id, video_id, title, description, published_at)
    SELECT uploads_playlist_id, video_id, v.title, v.description, v.published_at
    FROM youtube.videos v JOIN youtube.channels USING (channel_id)
    WHERE video_id = %s AND uploads_playlist_id IS NOT NULL
"""
# A channel's playlist of uploads runs from the newest to the oldest.
RENUMBER = """
    UPDATE youtube.playlist_items item SET position = (
        SELECT count(*) FROM youtube.playlist_items newer WHERE newer.playlist_id = item.playlist_id
           AND (newer.published_at, newer.video_id) > (item.published_at, item.video_id))
    WHERE playlist_id IN (SELECT uploads_playlist_id FROM youtube.channels)
"""


def add_demo(scene, product, channel):
    """Publishes a video of the product, so that a search and both listings of uploads show it."""
    video = "".join(scene.random.choices(ascii_letters + digits, k=11))
    about = scene.text(*ABOUT).format(**product)
    scene.query(ADD_VIDEO, [video, product["name"], about, channel])
    scene.query(ADD_UPLOAD, [video])
    scene.query(RENUMBER)
