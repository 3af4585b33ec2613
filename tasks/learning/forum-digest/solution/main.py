import re

from pytest_cowork import Desk

# A learner's question and one of the page's are the same if both are on one of these subjects.
SUBJECTS = (
    "upload|загрузить",
    "(when|soon).*recording|(когда|скоро).*запись",
    "materials|материалы",
    "password|пароль",
    "consultation|консультацию",
    r"\bapp\b|приложение",
)


def subject_of(question):
    return next((each for each in SUBJECTS if re.search(each, question.lower())), None)


async def solve(episode):
    desk = Desk(episode)
    [page] = (await desk.call("notion", "API-post-search", query=desk.values["faq"]))["results"]
    blocks = (await desk.call("notion", "API-get-block-children", block_id=page["id"]))["results"]
    lines = [block[block["type"]]["rich_text"][0]["text"]["content"] for block in blocks]
    answers = dict(zip(map(subject_of, lines[::2]), lines[1::2], strict=True))

    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    [course] = [{"course_id": c["id"]} for c in courses if c["name"] == desk.values["course"]]
    found = await desk.call("canvas", "canvas_get_course_grades", **course, type=["teacher"])
    [teacher], me = found["enrollments"], await desk.call("canvas", "canvas_get_user_profile")
    topics = await desk.call("canvas", "canvas_list_discussion_topics", **course)
    table = [["Topic", "Learner", "Outcome"]]
    for listed in sorted(topics, key=lambda topic: topic["posted_at"]):
        where = course | {"topic_id": listed["id"]}
        topic = await desk.call("canvas", "canvas_get_discussion_topic", **where)
        writers = {topic["author_id"], *(entry["user_id"] for entry in topic["entries"])}
        if writers & {teacher["user_id"], me["id"]}:
            continue
        if answer := answers.get(subject_of(topic["message"])):
            await desk.call("canvas", "canvas_post_to_discussion", **where, message=answer)
        table.append([topic["title"], topic["author"]["name"], "answered" if answer else "passed"])

    title, label = desk.text(("Forum digest", "For you"), ("Сводка по форуму", "Для вас"))
    await desk.write_document("Forum_digest.docx", [f"# {title}", table])
    body = {label: sum(row[2] == "passed" for row in table)}
    await desk.send(teacher["user"]["email"], title, body, attachments="Forum_digest.docx")
