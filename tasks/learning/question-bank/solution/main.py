import re

from pytest_cowork import Desk

QUESTION = re.compile(r"(Q-\d+)\n(.+)\n((?:\d\) .+\n)+)\w+: (\d)\. \w+: (\d)\. \w+: (\w+)")


async def solve(episode):
    desk, bank = Desk(episode), {}
    for code, text, options, answer, points, status in QUESTION.findall(
        await desk.read("Question_bank.docx")
    ):
        bank[code] = {"text": text, "options": re.findall(r"\d\) (.+)", options)}
        bank[code] |= {"answer": int(answer), "points": int(points)}
        bank[code]["used"] = status in ("approved", "утверждён")
    for mail in await desk.mails(desk.values["author"]):
        for line in mail["body"].splitlines():
            for code in re.findall(r"Q-\d+", line):
                bank[code] |= amendment(line)

    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    [course] = [each["id"] for each in courses if each["course_code"] == desk.values["code"]]
    quizzes = await desk.call("canvas", "canvas_list_quizzes", course_id=course)
    [quiz] = [each["id"] for each in quizzes if each["title"] == desk.values["quiz"]]
    where = {"course_id": course, "quiz_id": quiz, "question_type": "multiple_choice_question"}
    key = [["Number", "Code", "Answer", "Points"]]
    for code, each in bank.items():
        if not each["used"]:
            continue
        answers = [{"text": option} for option in each["options"]]
        answers[each["answer"] - 1]["weight"] = 100
        asked = {
            "question_name": code,
            "question_text": each["text"],
            "points_possible": each["points"],
        }
        await desk.call("canvas", "canvas_create_quiz_question", **where, **asked, answers=answers)
        key.append([len(key), code, each["answer"], each["points"]])
    await desk.write_workbook("Answer_key.xlsx", {"Key": key})


def amendment(line):
    """What a line of a mail changes in the questions that it names."""
    if re.search("leave out|уберите", line):
        return {"used": False}
    figure = int(re.search(r" (\d)\b", line)[1])
    return (
        {"used": True, "points": figure} if re.search("keep|оставьте", line) else {"answer": figure}
    )
