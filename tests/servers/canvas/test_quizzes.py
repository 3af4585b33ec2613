"""Quizzes, and a database with only upstream's columns."""

from tests.servers.canvas.conftest import NOW, QUIZ, column, stored

UPSTREAM = {
    "accounts": "name parent_account_id",
    "users": "name sortable_name short_name login_id email bio",
    "courses": "name course_code account_id enrollment_term_id workflow_state public_description "
    "syllabus_body total_students",
    "enrollments": "course_id user_id type role enrollment_state grades",
    "assignment_groups": "course_id name position",
    "assignments": "course_id assignment_group_id name description due_at points_possible position",
    "submissions": "assignment_id user_id submission_type body url submitted_at graded_at late "
    "workflow_state attempt grade score submission_comments course_id",
    "quizzes": "course_id title description points_possible",
    "quiz_questions": "quiz_id position question_text",
    "quiz_submissions": "quiz_id user_id score attempt started_at finished_at workflow_state "
    "validation_token submission_data",
    "modules": "course_id name position",
    "module_items": "module_id position",
    "announcements": "course_id title message is_announcement posted_at",
    "discussion_topics": "course_id title message published",
    "pages": "course_id url title body",
    "rubrics": "course_id",
    "files": "folder_id display_name filename content_type size url",
    "conversations": "subject last_message last_message_at message_count participants messages "
    "workflow_state",
    "calendar_events": "start_at end_at",
}


def ask(lms, kind, *answers, quiz=QUIZ, **more):
    """An answer that begins with `!` is wrong."""
    key = [{"text": text.lstrip("!"), "weight": 100 * (text[0] != "!")} for text in answers]
    about = {"question_name": "n", "question_text": "t", "question_type": f"{kind}_question"}
    return lms.canvas_create_quiz_question(**quiz, **about, points_possible=6, answers=key, **more)


def take(lms, *answers, quiz=QUIZ):
    attempt = lms.canvas_start_quiz_attempt(**quiz)
    return lms.canvas_submit_quiz_answers(**quiz, submission_id=attempt["id"], answers=answers)


def test_questions_keep_their_order_and_the_quiz_its_points(lms):
    new = ask(lms, "true_false", "True", "!False", position=1)
    which = QUIZ | {"question_id": new["id"]}
    assert column(lms.canvas_list_quiz_questions(**QUIZ)) == [new["id"], 1]
    fields = {"question_name": "a", "question_text": "b", "points_possible": 2}
    fields |= {"correct_comments": "c", "incorrect_comments": "d"}
    lms.canvas_update_quiz_question(**which, **fields, answers=[{"text": "Yes", "weight": 100}])
    fields["answers"] = [{"id": 1, "text": "Yes", "weight": 100}]
    assert lms.canvas_get_quiz_question(**which).items() >= fields.items()
    assert lms.canvas_get_quiz(**QUIZ)["points_possible"] == 12
    seen = lms.canvas_list_quiz_questions(**QUIZ, use_submission_endpoint=True)[0]
    assert (seen["answers"], seen.get("correct_comments")) == ([{"id": 1, "text": "Yes"}], None)
    lms.canvas_delete_quiz_question(**which)
    assert column(lms.canvas_list_quiz_questions(**QUIZ), "position") == [1]
    [quiz] = lms.canvas_list_quizzes(course_id=1)
    assert (quiz["question_count"], quiz["points_possible"]) == (1, 10)


def test_each_type_of_question_is_marked(lms):
    match = [{"answer_id": 1, "match_id": 2}, {"answer_id": 2, "match_id": 2}]
    cases = [
        ("multiple_choice", ["!a", "b"], {"answer_id": 2}, 6),
        ("true_false", ["True", "!False"], {"answer": False}, 0),
        ("multiple_answers", ["a", "b", "c", "!d"], {"answer": [1, "b", 4]}, 2),
        ("short_answer", ["Ёж", "Hedgehog"], {"answer": " ёж"}, 6),
        ("numerical", ["41.5..42.5"], {"answer": "42,5"}, 6),
        ("calculated", ["7"], {"answer": 7.01}, 0),
        ("fill_in_multiple_blanks", ["[x] a", "[y] b"], {"answer": {"x": "A", "y": "a"}}, 3),
        ("multiple_dropdowns", ["[x] a", "![x] b"], {"answer": {"x": 1}}, 6),
        ("matching", ["cat -> purr", "dog -> bark"], {"match": match}, 3),
        ("text_only", [], {"answer": "Read"}, 0),
        ("essay", [], {"answer": "Words"}, None),
    ]
    answers = [{"question_id": ask(lms, kind, *key)["id"], **a} for kind, key, a, _ in cases]
    done = take(lms, *answers)
    assert column(done["submission_data"], "points") == column(cases, 3)
    assert (done["score"], done["workflow_state"]) == (32, "pending_review")


def test_an_attempt_is_finished_once(lms, db):
    remarks = {"incorrect_comments": "No.", "neutral_comments": "See lesson 1."}
    question = ask(lms, "multiple_choice", "a", "!b", **remarks)
    attempt = lms.canvas_start_quiz_attempt(**QUIZ)
    assert lms.canvas_start_quiz_attempt(**QUIZ) == attempt
    tool, mine = "canvas_submit_quiz_answers", QUIZ | {"submission_id": attempt["id"]}
    wrong = [{"question_id": question["id"], "answer": "b"}]
    assert "validation_token" in lms.refuses(tool, **mine, answers=wrong, validation_token="x")
    assert "Choose from: a, b" in lms.refuses(tool, **mine, answers=[wrong[0] | {"answer": "z"}])
    assert "no quiz submission" in lms.refuses(tool, **QUIZ, submission_id=1, answers=wrong)
    done = take(lms, *wrong)
    assert (done["score"], done["workflow_state"], done["finished_at"]) == (0, "complete", NOW)
    assert done["submission_data"][0]["comments"] == "No. See lesson 1."
    assert "finished" in lms.refuses(tool, **mine, answers=wrong)
    db.execute("UPDATE canvas.quizzes SET allowed_attempts = 1")
    assert "used all" in lms.refuses("canvas_start_quiz_attempt", **QUIZ)


def test_a_survey_pays_for_taking_part_within_its_time(lms, db):
    fields = {"title": "S", "quiz_type": "graded_survey", "time_limit": 5, "published": True}
    made = lms.canvas_create_quiz(course_id=1, due_at="2026-03-11T10:00", description="d", **fields)
    assert made.items() >= (fields | {"due_at": "2026-03-11T10:00:00+03:00"}).items()
    quiz = {"course_id": 1, "quiz_id": made["id"]}
    lms.canvas_start_quiz_attempt(**quiz)
    db.execute("UPDATE canvas.quiz_submissions SET started_at = started_at - interval '6 minutes'")
    done = take(lms, {"question_id": ask(lms, "essay", quiz=quiz)["id"], "answer": "x"}, quiz=quiz)
    assert (done["attempt"], done["score"]) == (2, 6)


def test_quiz_results_are_read_and_go_with_the_quiz(lms, db):
    page = lms.canvas_list_quiz_submissions(**QUIZ, page=2, per_page=2)
    assert (page["total"], column(page["quiz_submissions"], "score")) == (3, [5])
    [overall] = lms.canvas_get_quiz_statistics(course_id=1)
    assert (overall["scores"]["mean"], overall["best_scores"]["mean"]) == (5, 7.5)
    [question] = lms.canvas_get_quiz_statistics(**QUIZ)[0]["questions"]
    assert (question["answered"], question["correct"]) == (2, 1)
    for attempt, answer in ((None, "No idea"), (2, "Because")):
        [question] = lms.canvas_list_quiz_questions(
            **QUIZ, quiz_submission_id=1, quiz_submission_attempt=attempt
        )
        assert question["response"]["answer"] == answer
    assert lms.canvas_delete_quiz(**QUIZ)["attempts_deleted"] == 3
    assert stored(db, "quiz_questions", {"id": 1}) is stored(db, "quizzes", {"id": 1}) is None


def test_upstreams_columns_are_enough(lms, db, workspace):
    columns = """SELECT table_name AS t, array_agg(column_name::text) AS names
                 FROM information_schema.columns WHERE table_schema = 'canvas' GROUP BY 1"""
    for row in db.execute(columns).fetchall():
        if row["t"] not in UPSTREAM:
            db.execute(f"DROP TABLE canvas.{row['t']}")
        elif ours := {*row["names"]} - {"id", *UPSTREAM[row["t"]].split()}:
            db.execute(f"ALTER TABLE canvas.{row['t']} DROP {', DROP '.join(ours)}")
    (workspace / "a.txt").write_text("x")
    text = ("name", "title", "message", "body", "question_name", "question_text", "page_url")
    values = dict.fromkeys(text, "intro") | {"module_id": 2, "user_id": 2, "grade": 3}
    values |= {"file_path": "a.txt", "recipients": ["2"], "report": "grade_export_csv"}
    values |= {"user": {"name": "N"}, "pseudonym": {"unique_id": "n"}, "answers": []}
    values |= {"question_type": "essay_question", "submission_type": "online_text_entry"}
    more = {"submit_assignment": "body", "update_user_profile": "name", "update_course": "name"}
    more |= {"update_assignment": "name", "update_quiz_question": "question_text"}
    values["submission_id"], refused = lms.canvas_start_quiz_attempt(**QUIZ)["id"], {}
    for tool in lms.tools():
        names = [*tool.input_schema.get("required", ()), more.get(tool.name[7:])]
        with db.transaction(force_rollback=True):
            result = lms.call(tool.name, **{n: values.get(n, 1) for n in names if n})
        if result.is_error:
            refused[tool.name] = result.content[0].text
    assert refused.keys() == {"canvas_mark_module_item_complete", "canvas_post_to_discussion"}
    assert all("database cannot hold" in reason for reason in refused.values())
    assert lms.canvas_create_course(account_id=1, name="n", license="cc")["not_stored"] == [
        "license"
    ]
    assert "has no title" in lms.refuses("canvas_update_user_profile", title="t")
    assert column(lms.canvas_list_account_users(account_id=2)["users"]) == [2]
