from pytest_cowork import Desk

WORDS = (
    ("Average score", "Questions to rewrite", "Quiz review"),
    ("Средний балл", "Что переписать", "Разбор тестов"),
)


async def solve(episode):
    desk = Desk(episode)
    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    ids = {course["course_code"]: course["id"] for course in courses}
    rows, chart, hard = [["Course", "Question", "Answered", "Missed", "Missed %"]], [], []
    for code in desk.values["codes"]:
        [quiz] = await desk.call("canvas", "canvas_list_quizzes", course_id=ids[code])
        which = {"course_id": ids[code], "quiz_id": quiz["id"]}
        [results] = await desk.call("canvas", "canvas_get_quiz_statistics", **which)
        chart.append({"Course": code, "Points": results["scores"]["mean"]})
        for number, question in enumerate(results["questions"], 1):
            missed = question["answered"] - question["correct"]
            share = 100 * missed / question["answered"]
            rows.append([code, number, question["answered"], missed, round(share, 1)])
            if share >= desk.values["limit"]:
                hard.append([code, question["question_text"], round(share, 1)])

    average, rewrite, subject = desk.text(*WORDS)
    table = [["Course", "Text", "Missed %"], *sorted(hard, key=lambda row: -row[2])]
    slides = [{"title": average, "chart": chart}, {"title": rewrite, "table": table}]
    await desk.write_workbook("Quiz_review.xlsx", {"Questions": rows})
    await desk.write_deck("Quiz_review.pptx", slides)
    files = ["Quiz_review.xlsx", "Quiz_review.pptx"]
    await desk.send(desk.values["trainer"], subject, attachments=files)
