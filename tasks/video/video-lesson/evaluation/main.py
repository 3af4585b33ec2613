from itertools import pairwise

from pytest_cowork import Document, Rows

MODULES = "SELECT name FROM canvas.modules WHERE course_id = %(course_id)s ORDER BY position"


def expect(scene):
    values = scene.values
    spans = dict(zip(values["starts"], pairwise(map(int, values["starts"].values())), strict=False))
    rows = []
    for name in (row["name"] for row in scene.query(MODULES, values) if row["name"] in spans):
        start, end = spans[name]
        clock = f"{start // 60:02}:{start % 60:02}"
        rows.append({"Module": name, "Start": clock, "Seconds": end - start})
    post = {"course_id": values["course_id"], "message": f"https://youtu.be/{values['video']}"}
    post |= {"title": scene.text("Webinar recording", "Запись вебинара"), "author_id": 1}
    post |= {
        "is_announcement": True,
        "published": True,
        "posted_at": scene.now,
        "attachments": None,
    }
    heading = scene.text("Viewing guide", "Путеводитель по записи")
    return [
        Document(
            "Viewing_guide.docx", headings=[heading], table=rows, key="Module", order_by="Module"
        ),
        Rows("canvas.announcements", inserted=[post]),
    ]
