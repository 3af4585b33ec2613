"""The learning platform. Each test works in a transaction that is never committed."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from cowork_db import Blueprint, schema_sql

ROWS = (Path(__file__).parent / "rows.sql").read_text(encoding="utf-8")
OURS = """
    UPDATE canvas.users SET account_id = 3, sis_user_id = '77', last_login = '2026-03-01'
        WHERE id = 2;
    UPDATE canvas.assignment_groups SET group_weight = 50;
    UPDATE canvas.quiz_questions SET points_possible = 10, question_type = 'essay_question';
    UPDATE canvas.module_items SET type = (ARRAY['Assignment', 'Quiz'])[id], content_id = 1;
    INSERT INTO canvas.folders (course_id, parent_folder_id) VALUES (1, NULL), (1, 1), (2, NULL);
    UPDATE canvas.files SET course_id = id;
"""
NOW = "2026-03-10T09:00:00+03:00"
DRILL, EXAM = ({"course_id": 1, "assignment_id": number} for number in (1, 2))
QUIZ = {"course_id": 1, "quiz_id": 1}


@pytest.fixture(scope="module")
def platform(pool, blueprint):
    def fill(connection):
        connection.execute(schema_sql("canvas") + ROWS + OURS)

    with pool.clone(Blueprint(ROWS + OURS, blueprint.now, fill)) as database:
        yield database


@pytest.fixture
def db(platform):
    with platform.connect() as connection, connection.transaction(force_rollback=True):
        yield connection


@pytest.fixture
def lms(connect, platform, db):
    return connect("canvas", SimpleNamespace(now=platform.now, connect=lambda: db))


def column(rows, name="id"):
    return [row[name] for row in rows]


def stored(db, table, row):
    return db.execute(f"SELECT * FROM canvas.{table} WHERE id = %s", [row["id"]]).fetchone()


def scores(lms, user_id):
    grades = lms.canvas_get_user_grades(user_id=user_id)[0]["grades"]
    return grades["current_score"], grades["final_score"]
