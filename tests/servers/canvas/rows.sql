-- Only columns that upstream's database has too. Now is 2026-03-10 09:00.
SET search_path = canvas;
INSERT INTO accounts (name, parent_account_id) VALUES ('Root', NULL), ('Sales', 1), ('North', 2);
INSERT INTO users (name, sortable_name, login_id, email) VALUES
    ('Vera Me', 'Me, Vera', 'vera', 'vera@x.example'),
    ('Пётр Яковлев', 'Яковлев, Пётр', 'pyotr', 'pyotr@x.example'),
    ('=Anna Bell', 'Bell, Anna', 'anna', 'anna@x.example'),
    ('Tom Teach', 'Teach, Tom', 'tom', 'tom@x.example');
INSERT INTO courses (name, course_code, account_id, enrollment_term_id, workflow_state, syllabus_body) VALUES
    ('Safety', 'SAFE', 1, 1, 'available', 'Be careful'),
    ('Old sales', 'OLD', 3, 2, 'completed', NULL),
    ('Draft', 'NEW', 2, 2, 'unpublished', NULL);
INSERT INTO enrollments (course_id, user_id, type, enrollment_state, grades) VALUES
    (1, 1, 'StudentEnrollment', 'active', NULL),
    (1, 2, 'StudentEnrollment', 'active', NULL),
    (1, 3, 'StudentEnrollment', 'active', NULL),
    (1, 4, 'TeacherEnrollment', 'active', NULL),
    (2, 2, 'StudentEnrollment', 'completed', '{"current_score": 55}'),
    (1, 1, 'TaEnrollment', 'active', NULL);
INSERT INTO assignment_groups (course_id, name, position) VALUES (1, 'Drills', 1), (1, 'Exam', 2);
INSERT INTO assignments (course_id, assignment_group_id, name, due_at, points_possible, position) VALUES
    (1, 1, 'Drill', '2026-03-01 18:00+03', 10, 1),
    (1, 2, 'Exam', '2026-03-20 18:00+03', 40, 2),
    (2, NULL, 'Pitch', '2026-04-01 18:00+03', 5, 1);
INSERT INTO submissions (assignment_id, user_id, submitted_at, graded_at, workflow_state, score, late) VALUES
    (1, 2, '2026-03-02 10:00+03', '2026-03-03 10:00+03', 'graded', 9, true),
    (1, 3, '2026-02-27 10:00+03', '2026-03-03 10:00+03', 'graded', 4, false),
    (2, 2, '2026-03-06 10:00+03', NULL, 'submitted', NULL, false);
INSERT INTO quizzes (course_id, title, points_possible) VALUES (1, 'Check', 10);
INSERT INTO quiz_questions (quiz_id, position, question_text) VALUES (1, 1, 'Why?');
INSERT INTO quiz_submissions (quiz_id, user_id, attempt, score, workflow_state, submission_data) VALUES
    (1, 2, 1, 0, 'complete', '[{"question_id": 1, "answer": "No idea", "points": 0}]'),
    (1, 2, 2, 10, 'complete', '[{"question_id": 1, "answer": "Because", "points": 10}]'),
    (1, 3, 1, 5, 'complete', NULL);
INSERT INTO modules (course_id, name, position) VALUES (1, 'Second', 2), (1, 'First', 1);
INSERT INTO module_items (module_id, position) VALUES (2, 2), (2, 1);
INSERT INTO announcements (course_id, title, posted_at) VALUES (1, 'Welcome', '2026-02-01 09:00+03');
INSERT INTO discussion_topics (course_id, title, published) VALUES (1, 'Questions', true), (1, 'Draft', false);
INSERT INTO pages (course_id, url, title, body) VALUES (1, 'intro', 'Intro', 'Hello'), (2, 'intro', 'Other', 'No');
INSERT INTO rubrics (course_id) VALUES (1), (2);
INSERT INTO files (folder_id, display_name, filename) VALUES (2, 'notes.txt', 'notes.txt'), (3, 'old.txt', 'old.txt');
INSERT INTO conversations (subject, last_message_at, messages, workflow_state) VALUES
    ('Help', '2026-03-05 10:00+03', '[{"body": "Hi"}]', 'unread');
INSERT INTO calendar_events (start_at, end_at) VALUES
    ('2026-03-12 10:00+03', '2026-03-12 11:00+03'), ('2026-03-01 10:00+03', '2026-03-05 11:00+03');
RESET search_path;
