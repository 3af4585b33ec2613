"""The training platform is large enough, and tells the same story as HR's records."""

import pytest

STUDENTS = """canvas.enrollments e JOIN canvas.courses c ON c.id = e.course_id
    JOIN canvas.users u ON u.id = e.user_id AND e.type = 'StudentEnrollment'"""
WORK = """canvas.submissions s LEFT JOIN canvas.assignments a ON a.id = s.assignment_id
    LEFT JOIN canvas.courses c ON c.id = a.course_id
    LEFT JOIN canvas.enrollments e
      ON (e.course_id, e.user_id, e.type) = (c.id, s.user_id, 'StudentEnrollment')
    LEFT JOIN canvas.users u ON u.id = s.user_id
    LEFT JOIN EMPLOYEES ON "EMPLOYEE_ID" = u.sis_user_id::int"""


@pytest.fixture
def world(worlds):
    return worlds["ru"]


def test_there_is_enough_of_everything(world):
    least = {"courses": 20, "submissions": 30_000, "quiz_questions": 200, "quiz_submissions": 1000}
    least |= dict.fromkeys(("quizzes", "modules", "pages", "rubrics", "files"), 20)
    least |= dict.fromkeys(("announcements", "discussion_entries", "calendar_events"), 50)
    for table, count in (least | {"conversations": 10}).items():
        assert world.value(f"SELECT count(*) FROM canvas.{table}") >= count, table


def test_users_are_the_staff_and_user_1_is_the_owner(world):
    world.holds(
        """canvas.users u FULL JOIN EMPLOYEES ON "EMPLOYEE_ID" = sis_user_id::int
           LEFT JOIN canvas.accounts a ON a.id = account_id""",
        """(u.name, email, a.name, title) = ("EMPLOYEE_NAME", "EMAIL", "DEPARTMENT", "ROLE")""",
        """(workflow_state = 'suspended') = ("STATUS" = 'terminated')""",
        """u.id = CASE WHEN email = (SELECT email FROM email.account_config ORDER BY id LIMIT 1)
                       THEN 1 ELSE "EMPLOYEE_ID" END""",
    )


def test_each_training_record_is_a_completed_enrolment_with_that_score_and_day(world):
    platform = world.rows(f"""
        SELECT sis_user_id::int AS person, split_part(course_code, '-', 1) AS code,
               left(c.name, -7) AS name, max(graded_at)::date AS day, sum(score) AS score
        FROM {STUDENTS} JOIN canvas.submissions s USING (course_id, user_id)
        WHERE course_code ~ '^[A-Z_]+-\\d+$' AND enrollment_state = 'completed'
        GROUP BY e.id, 1, 2, 3 HAVING max(graded_at)::date = completed_at::date ORDER BY 1, 2, 4""")
    assert platform == world.rows("""
        SELECT "EMPLOYEE_ID" AS person, "COURSE_CODE" AS code, "COURSE_NAME" AS name,
               "COMPLETED_DATE" AS day, "SCORE" AS score FROM TRAININGS ORDER BY 1, 2, 4""")


def test_work_is_done_by_enrolled_staff_in_the_past(world):
    world.holds(
        WORK,
        """s.course_id = c.id AND submitted_at BETWEEN e.created_at AND cowork.now()
           AND submitted_at >= c.start_at AND submitted_at <= c.end_at
           AND submitted_at::date BETWEEN "HIRE_DATE" AND coalesce("TERMINATION_DATE", 'infinity')
           AND late = coalesce(submitted_at > due_at, false)
           AND (s.workflow_state = 'submitted' AND score IS NULL
                OR score BETWEEN 0 AND points_possible
                AND graded_at BETWEEN submitted_at AND cowork.now())""",
    )


def test_nobody_is_enrolled_twice_but_five_teachers_who_took_their_own_course(world):
    twice = world.rows("""
        SELECT array_agg(type || ' ' || enrollment_state ORDER BY type) AS roles
        FROM canvas.enrollments GROUP BY course_id, user_id HAVING count(*) > 1""")
    assert twice == [{"roles": ["StudentEnrollment completed", "TeacherEnrollment completed"]}] * 5


def test_quiz_answers_earn_what_the_key_says(world):
    world.holds(
        """canvas.quiz_submissions s CROSS JOIN jsonb_array_elements(submission_data) given
           LEFT JOIN canvas.quiz_questions q ON q.id = (given->>'question_id')::int""",
        """q.quiz_id = s.quiz_id AND (given->>'points')::int = points_possible
           * (answers -> ((given->>'answer')::int - 1) ->> 'weight')::int / 100""",
    )
