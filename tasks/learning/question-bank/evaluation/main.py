from pytest_cowork import Rows, Sheet

NO_FEEDBACK = dict.fromkeys(["correct_comments", "incorrect_comments", "neutral_comments"])


def expect(scene):
    quiz, stored, key = scene.values["quiz_id"], [], []
    for place, each in enumerate(scene.values["questions"], 1):
        answers = [
            {"id": number, "text": option, "weight": 100 * (number == each["answer"])}
            for number, option in enumerate(each["options"], 1)
        ]
        row = {"quiz_id": quiz, "position": place, "question_type": "multiple_choice_question"}
        row |= {"question_name": each["code"], "question_text": each["text"], "answers": answers}
        stored.append(row | {"points_possible": each["points"]} | NO_FEEDBACK)
        line = {"Number": place, "Code": each["code"], "Answer": each["answer"]}
        key.append(line | {"Points": each["points"]})
    total = sum(line["Points"] for line in key)
    return [
        Rows("canvas.quiz_questions", inserted=stored, key="question_name"),
        Rows("canvas.quizzes", updated=[{"id": quiz, "points_possible": total}]),
        Sheet("Answer_key.xlsx", "Key", key, key="Code"),
    ]
