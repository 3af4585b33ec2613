CREATE SCHEMA canvas;

CREATE TABLE canvas.accounts (
    id serial PRIMARY KEY,
    name text,
    parent_account_id integer
);

CREATE TABLE canvas.users (
    id serial PRIMARY KEY,
    account_id integer,
    last_login timestamptz,
    confirmation_sent_at timestamptz,
    name text,
    sortable_name text,
    short_name text,
    login_id text,
    email text,
    sis_user_id text,
    title text,
    bio text,
    time_zone text,
    workflow_state text DEFAULT 'registered'
);

CREATE TABLE canvas.courses (
    id serial PRIMARY KEY,
    name text,
    course_code text,
    account_id integer,
    enrollment_term_id integer,
    workflow_state text,
    start_at timestamptz,
    end_at timestamptz,
    time_zone text,
    public_description text,
    syllabus_body text,
    -- Counted when it is read, unless it is set here.
    total_students integer,
    sis_course_id text,
    integration_id text,
    license text,
    is_public boolean,
    is_public_to_auth_users boolean,
    public_syllabus boolean,
    public_syllabus_to_auth boolean,
    allow_student_wiki_edits boolean,
    allow_wiki_comments boolean,
    allow_student_forum_attachments boolean,
    open_enrollment boolean,
    self_enrollment boolean,
    restrict_enrollments_to_course_dates boolean,
    hide_final_grades boolean,
    apply_assignment_group_weights boolean
);

-- Enrolments, submissions and quiz attempts have no foreign keys: checking them would take
-- longer than loading the rows.
CREATE TABLE canvas.enrollments (
    id serial PRIMARY KEY,
    course_id integer,
    user_id integer,
    type text,
    role text,
    enrollment_state text,
    -- Worked out from the submissions when it is read, unless it is set here.
    grades jsonb,
    created_at timestamptz DEFAULT cowork.now(),
    completed_at timestamptz
);

CREATE TABLE canvas.assignment_groups (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    name text,
    position integer,
    group_weight numeric
);

CREATE TABLE canvas.rubrics (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    title text,
    points_possible numeric,
    data jsonb
);

CREATE TABLE canvas.assignments (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    assignment_group_id integer,
    name text,
    description text,
    due_at timestamptz,
    points_possible numeric,
    position integer,
    submission_types jsonb,
    allowed_extensions jsonb,
    rubric_id integer,
    published boolean DEFAULT true
);

CREATE TABLE canvas.submissions (
    id serial PRIMARY KEY,
    assignment_id integer,
    user_id integer,
    course_id integer,
    submitted_at timestamptz,
    graded_at timestamptz,
    attempt integer,
    grader_id integer,
    late boolean DEFAULT false,
    workflow_state text,
    score numeric,
    grade text,
    submission_type text,
    body text,
    url text,
    attachments jsonb,
    submission_comments jsonb
);

CREATE TABLE canvas.quizzes (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    title text,
    description text,
    quiz_type text DEFAULT 'assignment',
    points_possible numeric,
    time_limit integer,
    allowed_attempts integer,
    due_at timestamptz,
    published boolean DEFAULT true
);

CREATE TABLE canvas.quiz_questions (
    id serial PRIMARY KEY,
    quiz_id integer REFERENCES canvas.quizzes ON DELETE CASCADE,
    position integer,
    question_name text,
    question_text text,
    question_type text,
    points_possible numeric,
    answers jsonb,
    correct_comments text,
    incorrect_comments text,
    neutral_comments text
);

CREATE TABLE canvas.quiz_submissions (
    id serial PRIMARY KEY,
    quiz_id integer,
    user_id integer,
    attempt integer,
    started_at timestamptz,
    finished_at timestamptz,
    score numeric,
    workflow_state text,
    validation_token text,
    submission_data jsonb
);

CREATE TABLE canvas.pages (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    url text,
    title text,
    body text,
    updated_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE canvas.modules (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    name text,
    position integer
);

CREATE TABLE canvas.module_items (
    id serial PRIMARY KEY,
    module_id integer REFERENCES canvas.modules ON DELETE CASCADE,
    position integer,
    title text,
    type text,
    content_id integer,
    page_url text
);

CREATE TABLE canvas.module_item_completions (
    id serial PRIMARY KEY,
    item_id integer REFERENCES canvas.module_items ON DELETE CASCADE,
    user_id integer,
    completed_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE canvas.announcements (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    author_id integer,
    title text,
    message text,
    is_announcement boolean DEFAULT true,
    published boolean DEFAULT true,
    posted_at timestamptz,
    attachments jsonb
);

CREATE TABLE canvas.discussion_topics (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    author_id integer,
    title text,
    message text,
    published boolean,
    locked boolean DEFAULT false,
    posted_at timestamptz,
    attachments jsonb
);

CREATE TABLE canvas.discussion_entries (
    id serial PRIMARY KEY,
    topic_id integer REFERENCES canvas.discussion_topics ON DELETE CASCADE,
    user_id integer,
    message text,
    created_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE canvas.folders (
    id serial PRIMARY KEY,
    course_id integer REFERENCES canvas.courses ON DELETE CASCADE,
    parent_folder_id integer,
    name text
);

-- A file with no course is its uploader's own.
CREATE TABLE canvas.files (
    id serial PRIMARY KEY,
    course_id integer,
    folder_id integer,
    user_id integer,
    display_name text,
    filename text,
    content_type text,
    size bigint,
    url text,
    content bytea,
    created_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE canvas.conversations (
    id serial PRIMARY KEY,
    subject text,
    last_message text,
    last_message_at timestamptz,
    message_count integer,
    participants jsonb,
    messages jsonb,
    workflow_state text
);

CREATE TABLE canvas.calendar_events (
    id serial PRIMARY KEY,
    course_id integer,
    title text,
    location_name text,
    start_at timestamptz,
    end_at timestamptz
);

CREATE TABLE canvas.account_reports (
    id serial PRIMARY KEY,
    account_id integer,
    report text,
    parameters jsonb,
    status text,
    row_count integer,
    file_path text,
    created_at timestamptz DEFAULT cowork.now()
);
