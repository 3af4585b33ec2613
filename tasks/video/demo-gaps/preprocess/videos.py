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


def add_demo(scene, product, channel):
    video = "".join(scene.random.choices(ascii_letters + digits, k=11))
    about = scene.text(*ABOUT).format(**product)
    scene.query(ADD_VIDEO, [video, product["name"], about, channel])
