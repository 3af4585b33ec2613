from datetime import timedelta
from string import ascii_letters

from .texts import GUIDE_EN, GUIDE_RU, LICENCES, OWN_SPEECH, TEMPLATE, TITLE

DEMOS = """
    SELECT video_id, v.title, duration, snippets, "PRODUCT_ID" AS product, "PRODUCT_NAME" AS name
    FROM youtube.videos v JOIN youtube.transcripts USING (video_id)
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_ID" = ANY (tags)
    WHERE published_at < '2025-09-01' ORDER BY video_id
"""
NAMES = ["Office Finds", "Gear Corner", "Desk Deals", "Work Kit"]


def prepare(scene):
    random = scene.random
    name, other = random.sample(NAMES, 2)
    handle, other_handle = (f"@{each.replace(' ', '').lower()}" for each in (name, other))
    channel = {"channel_id": f"UC{_code(random, 22)}", "title": name, "custom_url": handle}
    channel |= {"published_at": scene.now - timedelta(days=400), "subscriber_count": 310}
    scene.insert("youtube.channels", [channel])

    demos = random.sample(scene.query(DEMOS), random.randint(7, 9))
    namesake, review, licensed, expired, elsewhere = demos[:5]
    for demo in demos:
        title = demo["title"] if demo is namesake else scene.text(*TITLE).format(**demo)
        if demo in (namesake, review):
            lines = enumerate(scene.text(*OWN_SPEECH).format(**demo).split("|"))
            demo["snippets"] = [{"text": t, "start": 3 + 35 * n, "duration": 6} for n, t in lines]
        _upload(scene, channel, title, demo)

    licences = [
        [licensed["video_id"], handle, scene.today],  # Its last day.
        [expired["video_id"], handle, scene.today - timedelta(days=random.randint(1, 40))],
        [
            elsewhere["video_id"],
            other_handle,
            scene.today + timedelta(days=random.randint(60, 300)),
        ],
    ]
    address = f"{random.choice(('copyright', 'rights', 'legal'))}@videosite.example"
    guide = scene.text(GUIDE_EN, GUIDE_RU).format(address=address).splitlines()
    table = [scene.text(*LICENCES), *sorted(licences)]
    scene.write("Takedowns.pdf", scene.pdf([*guide, table]))
    template = scene.text(*TEMPLATE)
    scene.write("Notice_template.docx", scene.document(template))
    scene.values.update(channel=handle, address=address, licences=licences, template=template)


def _upload(scene, channel, title, demo):
    random = scene.random
    video = {"video_id": _code(scene.random, 11), "title": title}
    about = {"channel_id": channel["channel_id"], "channel_title": channel["title"]}
    about |= {"description": demo["name"], "duration": demo["duration"]}
    about["published_at"] = scene.now - timedelta(days=random.randint(45, 170), hours=-6)
    scene.insert("youtube.videos", [video | about | {"view_count": random.randint(120, 4800)}])
    speech = {"language": scene.lang, "snippets": demo["snippets"]}
    scene.insert("youtube.transcripts", [video | speech])


def _code(random, length):
    return "".join(random.choices(ascii_letters, k=length))
