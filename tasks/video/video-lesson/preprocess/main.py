from datetime import timedelta
from string import ascii_letters

from . import texts

CODES = ["PROJECTS-2026-01", "WRITING-2026-01", "PRODUCTS-2026-02"]
COURSE = "SELECT id, name FROM canvas.courses WHERE course_code = %s"
LESSONS = "SELECT title, body FROM canvas.pages WHERE course_id = %s ORDER BY id"
CHANNEL = "SELECT channel_id, title AS channel_title FROM youtube.channels WHERE custom_url = %s"


def prepare(scene):
    [course] = scene.query(COURSE, [scene.random.choice(CODES)])
    title = scene.text(*texts.TITLE).format(course["name"].partition(" (")[0])
    lessons = [(row["title"], row["body"]) for row in scene.query(LESSONS, [course["id"]])]
    # Last year's recording has more views, and a stranger's copy is the newest of the three.
    _upload(scene, "@ladogaoffice", title, 150, _script(scene, lessons)[0])
    lines, starts = _script(scene, lessons)
    video = _upload(scene, "@ladogaoffice", title, 6, lines)
    _upload(scene, "@ladogaofficeclips", title, 2, lines)
    scene.values.update(course=course["name"], course_id=course["id"], webinar=title)
    scene.values.update(video=video, starts=starts)


def _script(scene, lessons):
    """The lines of a webinar, and the time at which each topic starts."""
    random, text = scene.random, scene.text
    aside, end = ([text(*each) for each in topic] for topic in (texts.ASIDE, texts.END))
    # The lessons come in another order than the course's.
    topics = [lessons[at] for at in random.choice([(1, 0, 3, 2), (2, 0, 1, 3), (0, 3, 1, 2)])]
    topics.insert(random.randint(1, 3), aside)
    lines, starts = [], {}

    def say(words):
        start = round(lines[-1]["start"] + random.uniform(25, 95), 1) if lines else 2.0
        lines.append({"text": words, "start": start, "duration": 6.5})
        return start

    say(text(*texts.OPENING).format(topics[-1][0]))
    for topic, point in [*topics, end]:
        starts[topic] = say(text(*random.choice(texts.TURNS)).format(topic))
        say(point)
        if (topic, point) in lessons:
            for filler in random.sample(texts.FILLERS, 2):
                say(text(*filler))
        if topic == topics[-1][0]:
            say(text(*texts.REMINDER).format(topics[0][0]))
    return lines, starts


def _upload(scene, handle, title, age, lines):
    video = {"video_id": "".join(scene.random.choices(ascii_letters, k=11)), "title": title}
    minutes, seconds = divmod(int(lines[-1]["start"]) + 12, 60)
    about = {"published_at": scene.now - timedelta(age), "duration": f"PT{minutes}M{seconds}S"}
    about |= {"view_count": age * scene.random.randint(4, 9), "description": title}
    scene.insert("youtube.videos", [video | about | scene.query(CHANNEL, [handle])[0]])
    if handle == "@ladogaoffice":
        scene.insert("youtube.transcripts", [video | {"language": scene.lang, "snippets": lines}])
    return video["video_id"]
