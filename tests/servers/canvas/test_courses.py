"""Courses, people, work and messages."""

import pytest

from tests.servers.canvas.conftest import DRILL, EXAM, NOW, QUIZ, column, scores, stored


def test_courses_are_listed_and_read(lms):
    listed = lms.canvas_list_courses()
    assert (column(listed["courses"]), listed["ended_left_out"]) == ([1, 3], 1)
    everything = lms.canvas_list_courses(include_ended=True)["courses"]
    assert column(everything, "total_students") == [3, 1, 0]
    assert lms.canvas_get_course(course_id=1)["course_code"] == "SAFE"
    assert lms.canvas_get_syllabus(course_id=1)["syllabus_body"] == "Be careful"
    assert "Choose from: 1, 2, 3" in lms.refuses("canvas_get_course", course_id=9)


def test_every_setting_of_a_course_is_stored(lms, db):
    schemas = {tool.name: tool.input_schema["properties"] for tool in lms.tools()}

    def settings(tool, flag, text):
        values = {"boolean": flag, "string": text}
        plain = {n: values[p["type"]] for n, p in schemas[tool].items() if p["type"] in values}
        return {n: v for n, v in plain.items() if n not in ("start_at", "end_at", "event")}

    first = settings("canvas_create_course", True, "Asia/Omsk")
    course = lms.canvas_create_course(account_id=2, term_id=7, end_at="2026-05-01", **first)
    first |= {"account_id": 2, "enrollment_term_id": 7, "workflow_state": "unpublished"}
    assert stored(db, "courses", course).items() >= first.items()
    second = settings("canvas_update_course", False, "UTC")
    new = lms.canvas_update_course(course_id=course["id"], start_at="2026-04-01T06:00Z", **second)
    assert stored(db, "courses", course).items() >= (first | second).items()
    assert (new["start_at"], new["end_at"]) == (
        "2026-04-01T09:00:00+03:00",
        "2026-05-01T23:59:59+03:00",
    )
    assert "after the start" in lms.refuses(
        "canvas_update_course", course_id=course["id"], end_at="2026-01-01"
    )
    assert stored(db, "courses", course)["end_at"].month == 5
    assert "Another course" in lms.refuses(
        "canvas_create_course", account_id=1, name="x", sis_course_id="Asia/Omsk"
    )


def test_a_course_is_concluded_deleted_and_restored(lms):
    assert lms.canvas_delete_course(course_id=1, event="conclude")["workflow_state"] == "completed"
    assert "concluded" in lms.refuses("canvas_start_quiz_attempt", **QUIZ)
    lms.canvas_delete_course(course_id=1)
    assert column(lms.canvas_list_courses(include_ended=True)["courses"]) == [2, 3]
    assert "undelete" in lms.refuses("canvas_list_assignments", course_id=1)
    events = ("undelete", "offer", "claim")
    states = [lms.canvas_update_course(course_id=1, event=e)["workflow_state"] for e in events]
    assert states == ["unpublished", "available", "unpublished"]
    lms.canvas_update_course(
        course_id=1, end_at="2026-03-09", restrict_enrollments_to_course_dates=True
    )
    assert "between its start" in lms.refuses("canvas_start_quiz_attempt", **QUIZ)


def test_accounts_hold_the_courses_below_them(lms):
    def courses(account_id=1, **arguments):
        return column(lms.canvas_list_account_courses(account_id=account_id, **arguments))

    assert lms.canvas_get_account(account_id=3)["name"] == "North"
    assert column(lms.canvas_list_sub_accounts(account_id=1)) == [2]
    assert courses(2) == [2, 3]
    assert courses(published=False) == courses(with_enrollments=False) == [3]
    assert courses(completed=True) == courses(search_term="old") == [2]
    assert courses(sort="course_name") == [3, 2, 1]
    assert courses(sort="account_name", order="desc") == [3, 1, 2]
    assert courses(sort="teacher")[-1] == 1


def test_users_are_searched_sorted_and_paged(lms):
    def users(**arguments):
        return column(lms.canvas_list_account_users(**arguments)["users"])

    assert users(account_id=2) == users(search_term="петр") == users(search_term="77") == [2]
    assert users(sort="username") == [3, 1, 4, 2]
    assert users(sort="last_login", order="desc")[0] == users(sort="sis_id")[0] == 2
    first = lms.canvas_list_account_users(sort="email", order="desc", per_page=3)
    assert (column(first["users"]), first["remaining"]) == ([1, 4, 2], 1)
    assert users(session_id=first["session_id"], page=2, per_page=3) == [3]


def test_users_are_made_and_profiles_changed(lms, db):
    assert lms.canvas_health_check()["user"] == {"id": 1, "name": "Vera Me"}
    profile = {"name": "V", "short_name": "v", "bio": "b", "title": "t", "time_zone": "UTC"}
    lms.canvas_update_user_profile(**profile)
    assert lms.canvas_get_user_profile().items() >= profile.items()
    assert column(lms.canvas_get_user(user_id=2)["enrollments"], "course_id") == [1, 2]
    login = {"unique_id": "ed@x.example", "password": "hush", "send_confirmation": True}
    new = {"account_id": 2, "user": {"name": "Ed A Poe"}, "pseudonym": login}
    user = lms.canvas_create_user(**new)
    assert (user["sortable_name"], user["email"]) == ("Poe, Ed A", "ed@x.example")
    assert (user["workflow_state"], user["confirmation_sent_at"]) == ("registered", NOW)
    assert "hush" not in str(stored(db, "users", user))
    assert "already has" in lms.refuses("canvas_create_user", **new)


def test_enrolling_adds_once_and_unenrolling_deletes(lms, db):
    new = lms.canvas_enroll_user(course_id=3, user_id=2)
    assert (new["type"], new["role"], new["enrollment_state"]) == (
        *["StudentEnrollment"] * 2,
        "active",
    )
    done = lms.canvas_enroll_user(course_id=3, user_id=2, enrollment_state="completed")
    assert (done["id"], done["completed_at"]) == (new["id"], NOW)
    lms.canvas_enroll_user(course_id=3, user_id=2, role="teacher", enrollment_state="invited")
    assert lms.canvas_get_course_enrollment_counts(course_id=3)["by_type_and_state"] == {
        "StudentEnrollment": {"completed": 1},
        "TeacherEnrollment": {"invited": 1},
    }
    assert "no enrollment" in lms.refuses("canvas_unenroll_user", course_id=3, enrollment_id=1)
    lms.canvas_unenroll_user(course_id=3, enrollment_id=new["id"])
    assert stored(db, "enrollments", new) is None
    assert "concluded" in lms.refuses("canvas_enroll_user", course_id=2, user_id=3)
    db.execute("UPDATE canvas.users SET workflow_state = 'suspended'")
    assert "suspended" in lms.refuses("canvas_enroll_user", course_id=3, user_id=3)


def test_course_grades_follow_the_submissions(lms, db):
    page = lms.canvas_get_course_grades(course_id=1, type=["student"], page=2, per_page=2)
    [anna] = page["enrollments"]
    assert (page["total"], anna["user"]["email"]) == (3, "anna@x.example")
    assert (anna["grades"]["current_score"], anna["grades"]["final_score"]) == (40, 8)
    summary = lms.canvas_get_course_grade_summary(course_id=1)
    assert summary["current_score"] == {"count": 2, "mean": 65, "median": 65, "min": 40, "max": 90}
    assert summary["letters"] == {"A-": 1, "F": 1}
    assert lms.canvas_get_user_grades(user_id=2)[1]["grades"] == {"current_score": 55}
    lms.canvas_submit_grade(**EXAM, user_id=2, grade=20)
    lms.canvas_submit_grade(**EXAM, user_id=3, grade="EX")
    assert (scores(lms, 2), scores(lms, 3)) == ((58, 58), (40, 40))
    db.execute(
        "UPDATE canvas.courses SET apply_assignment_group_weights = true, hide_final_grades = true"
    )
    assert scores(lms, 2) == (70, 70)
    assert column(lms.canvas_get_user_grades(), "grades") == [{"hidden": True}]


@pytest.mark.parametrize(
    ("grade", "text", "score"),
    [
        *((0, "0", 0), (30.0, "30", 30), ("12,50", "12.5", 12.5), ("85%", "34", 34)),
        *(("b+", "B+", 35.6), ("Complete", "complete", 40), ("excused", "excused", None)),
    ],
)
def test_a_grade_is_stored_with_its_score(lms, grade, text, score):
    lms.canvas_submit_grade(**EXAM, user_id=2, grade=grade)
    row = lms.canvas_get_submission(**EXAM, user_id=2)
    assert (row["id"], row["grade"], row["score"]) == (3, text, score)
    assert (row["workflow_state"], row["graded_at"], row["grader_id"]) == ("graded", NOW, 1)


def test_grading_keeps_comments_and_needs_a_student(lms):
    lms.canvas_submit_grade(**EXAM, user_id=3, grade=1, comment="Thin")
    row = lms.canvas_submit_grade(**EXAM, user_id=3, grade=2, comment="Лучше")
    assert column(row["submission_comments"], "comment") == ["Thin", "Лучше"]
    assert row["submitted_at"] is None
    assert "not a student" in lms.refuses("canvas_submit_grade", **EXAM, user_id=4, grade=1)
    assert "not a grade" in lms.refuses("canvas_submit_grade", **EXAM, user_id=3, grade=-1)
    assert "too long" in lms.refuses(
        "canvas_submit_grade", **EXAM, user_id=3, grade=1, comment="x" * 100_001
    )


def test_assignments_and_submissions_are_read(lms):
    assert "submission" not in lms.canvas_list_assignments(course_id=1)[0]
    drill, exam = lms.canvas_list_assignments(course_id=1, include_submissions=True)
    assert (drill["submission"]["user_id"], exam["submission_stats"]["needs_grading"]) == (1, 1)
    mine = lms.canvas_get_assignment(**DRILL, include_submission=True)["submission"]
    assert mine["workflow_state"] == "unsubmitted"
    groups = lms.canvas_list_assignment_groups(course_id=1)
    assert [column(group["assignments"], "name") for group in groups] == [["Drill"], ["Exam"]]
    page = lms.canvas_list_submissions(**DRILL, per_page=1)
    assert (page["submissions"][0]["user"]["name"], page["remaining"]) == ("Пётр Яковлев", 1)
    stats = lms.canvas_get_assignment_submission_stats(**DRILL)
    assert [stats[name] for name in ("graded", "late", "not_submitted")] == [2, 1, 1]
    assert stats["scores"]["mean"] == 6.5
    assert "no assignment" in lms.refuses("canvas_get_assignment", course_id=1, assignment_id=3)


def test_an_assignment_is_changed_and_deleted(lms, db):
    fields = {"name": "New", "description": "d", "points_possible": 12.5, "published": False}
    lms.canvas_update_assignment(**DRILL, due_at="2026-03-02", **fields)
    assert lms.canvas_get_assignment(**DRILL).items() >= fields.items()
    assert lms.canvas_get_assignment_submission_stats(**DRILL)["late"] == 0
    assert scores(lms, 2) == (None, 0)
    assert lms.canvas_delete_assignment(**DRILL)["submissions_deleted"] == 2
    assert stored(db, "assignments", {"id": 1}) is None
    assert column(lms.canvas_list_module_items(course_id=1, module_id=2), "type") == ["Quiz"]


def test_work_is_handed_in_as_the_assignment_allows(lms, workspace):
    made = lms.canvas_create_assignment(
        course_id=1, name="Essay", submission_types=["online_upload"], allowed_extensions=[".TXT"]
    )
    assert (made["position"], made["assignment_group_id"], made["published"]) == (3, 1, False)
    essay, tool = (
        {"course_id": 1, "assignment_id": made["id"]},
        "canvas_submit_assignment_with_file",
    )
    for name in ("a.txt", "a.exe"):
        (workspace / name).write_text("Work")
    assert "not published" in lms.refuses(tool, **essay, file_path="a.txt")
    lms.canvas_update_assignment(**essay, published=True)
    assert "not allowed" in lms.refuses(tool, **essay, file_path="a.exe")
    link = {"submission_type": "online_url", "url": "https://docs.example/1"}
    assert "takes only" in lms.refuses("canvas_submit_assignment", **essay, **link)
    first = lms.canvas_submit_assignment_with_file(**essay, file_path="a.txt", comment="Here")
    assert (first["late"], first["submission_comments"][0]["comment"]) == (False, "Here")
    [file_id] = column(first["attachments"])
    assert lms.canvas_get_file(file_id=file_id)["text"] == "Work"

    assert lms.canvas_submit_assignment(**DRILL, **link)["url"] == link["url"]
    again = lms.canvas_submit_assignment(**DRILL, submission_type="online_upload", file_ids=[1])
    assert column(again["attachments"]) == [1]
    lms.canvas_submit_assignment(**DRILL, submission_type="online_text_entry", body="Text")
    last = lms.canvas_get_submission(**DRILL)
    assert [last[n] for n in ("attempt", "late", "body", "url")] == [3, True, "Text", None]
    assert "`body`" in lms.refuses(
        "canvas_submit_assignment", **DRILL, submission_type="online_text_entry"
    )


def test_files_belong_to_a_course_and_a_folder(lms, workspace):
    (workspace / "план.pdf").write_bytes(b"%PDF\xff")
    top = lms.canvas_upload_file_from_path(file_path="план.pdf", course_id=1)
    inner = lms.canvas_upload_file_from_path(file_path="план.pdf", folder_id=2)
    assert (top["folder_id"], top["content_type"], top["size"]) == (1, "application/pdf", 5)
    assert "text" not in lms.canvas_get_file(file_id=top["id"])
    assert column(lms.canvas_list_files(course_id=1)["files"]) == [1, top["id"], inner["id"]]
    assert column(lms.canvas_list_files(course_id=1, folder_id=2)["files"]) == [1, inner["id"]]
    assert column(lms.canvas_list_folders(course_id=1), "files_count") == [1, 2]
    assert "no folder" in lms.refuses("canvas_list_files", course_id=1, folder_id=3)
    assert "outside" in lms.refuses("canvas_upload_file_from_path", file_path="../x")


def test_modules_pages_and_rubrics(lms, db):
    first = {"course_id": 1, "module_id": 2}
    for _ in range(2):
        lms.canvas_mark_module_item_complete(**first, item_id=1)
    assert len(db.execute("TABLE canvas.module_item_completions").fetchall()) == 1
    assert lms.canvas_get_module_item(**first, item_id=1)["completed"]
    assert column(lms.canvas_get_module(**first)["items"], "completed") == [False, True]
    assert column(lms.canvas_list_modules(course_id=1), "items_completed") == [1, 0]
    assert column(lms.canvas_list_pages(course_id=1), "title") == ["Intro"]
    assert lms.canvas_get_page(course_id=2, page_url="intro")["body"] == "No"
    assert lms.canvas_list_rubrics(course_id=2) == [lms.canvas_get_rubric(course_id=2, rubric_id=2)]


def test_announcements_appear_when_they_should(lms, workspace):
    (workspace / "a.txt").write_text("x")
    post = {"course_id": 1, "message": "m"}
    now = lms.canvas_create_announcement(**post, title="Now", attachment={"file_path": "a.txt"})
    lms.canvas_create_announcement(**post, title="Draft", published=False, attachment={"id": 1})
    lms.canvas_create_announcement(**post, title="Later", delayed_post_at="2026-03-11")
    listed = lms.canvas_list_announcements(course_id=1)
    assert column(listed, "title") == ["Later", "Draft", "Now", "Welcome"]
    files = [row["attachments"][0]["display_name"] for row in listed[1:3]]
    assert files == ["notes.txt", "a.txt"]
    news = lms.canvas_list_notifications()["notifications"]
    assert column(news, "title") == ["Now", "Help", "Welcome"]
    lms.canvas_delete_announcement(course_id=1, announcement_id=now["id"])
    assert len(lms.canvas_list_announcements(course_id=1)) == 3


def test_replies_are_kept(lms):
    made = lms.canvas_create_announcement(
        course_id=1, title="T", message="m", is_announcement=False
    )
    topic = {"course_id": 1, "topic_id": made["id"]}
    lms.canvas_post_to_discussion(**topic, message="Ёж'; --")
    [entry] = lms.canvas_get_discussion_topic(**topic)["entries"]
    assert (entry["message"], entry["user"]["name"]) == ("Ёж'; --", "Vera Me")
    assert column(lms.canvas_list_discussion_topics(course_id=1), "entries_count") == [0, 0, 1]
    assert "no replies" in lms.refuses(
        "canvas_post_to_discussion", course_id=1, topic_id=2, message="m"
    )


def test_conversations(lms):
    recipients = ["2", "PYOTR@x.example", "course_1_teachers"]
    new = lms.canvas_create_conversation(recipients=recipients, body="Hello", subject="S")
    read = lms.canvas_get_conversation(conversation_id=new["id"])
    assert (column(read["participants"]), column(read["messages"], "body")) == (
        [1, 2, 4],
        ["Hello"],
    )
    assert column(lms.canvas_list_conversations(), "subject") == ["S", "Help"]
    lms.canvas_delete_conversation(conversation_id=1)
    assert column(lms.canvas_list_conversations(), "subject") == ["S"]
    assert "no user" in lms.refuses("canvas_create_conversation", recipients=["9"], body="x")


def test_the_dashboard_shows_my_own_work(lms):
    [card] = lms.canvas_get_dashboard_cards()
    assert (card["id"], card["roles"]) == (1, ["StudentEnrollment", "TaEnrollment"])
    lms.canvas_submit_grade(**DRILL, user_id=1, grade=7)
    board = lms.canvas_get_dashboard()
    assert column(board["to_grade"], "name") == column(board["to_submit"], "name") == ["Exam"]
    assert board["unread_conversations"] == 1
    assert lms.canvas_list_notifications()["notifications"][0]["grade"] == "7"
    lms.canvas_create_assignment(course_id=1, name="Soon", due_at="2026-03-10", published=True)
    soonest = lms.canvas_get_upcoming_assignments(limit=1)
    assert (column(soonest["assignments"], "name"), soonest["remaining"]) == (["Soon"], 1)
    assert column(lms.canvas_list_calendar_events(start_date="2026-03-05")) == [2, 1]
    assert column(lms.canvas_list_calendar_events(start_date="2026-03-06")) == [1]
    assert column(lms.canvas_list_calendar_events(end_date="2026-03-01")) == [2]


def test_reports_are_written_to_the_workspace(lms, workspace):
    def lines(report, account_id=1, **parameters):
        run = lms.canvas_create_account_report(
            account_id=account_id, report=report, parameters=parameters
        )
        return (workspace / run["file_path"]).read_text("utf-8").splitlines()[1:]

    assert lines("grade_export_csv", course_id=1)[2] == (
        "1,SAFE,Safety,3,,'=Anna Bell,anna@x.example,active,40.00,8.00"
    )
    assert lines("provisioning_csv", 2) == [
        "2,OLD,Old sales,5,2,77,Пётр Яковлев,pyotr@x.example,StudentEnrollment,completed"
    ]
    assert lines("course_storage_csv", enrollment_term_id=1) == ["1,SAFE,Safety,1,0"]
    assert lines("unpublished_courses_csv") == ["3,NEW,Draft,,"]
    runs = column(lms.canvas_get_account_reports(account_id=1), "last_run")
    assert [run and run["row_count"] for run in runs] == [3, None, 1, 1]
