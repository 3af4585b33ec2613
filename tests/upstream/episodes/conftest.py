"""A checkout in upstream's layout, whose small tasks are our own."""

import json
import textwrap

import pytest

from pytest_cowork._upstream.needs import lack

WORKSPACE = "!!<<<<||||workspace_dir||||>>>>!!"
PREAMBLE = """
import argparse, json, os, pathlib, subprocess, sys
parser = argparse.ArgumentParser()
for name in ("agent_workspace", "launch_time", "groundtruth_workspace", "res_log_file"):
    parser.add_argument(f"--{name}")
args = parser.parse_args()
work, task = pathlib.Path(args.agent_workspace), pathlib.Path(__file__).parents[1]

def sql(statement, user="eigent", password="camel", dbname="cowork_gym"):
    import psycopg2
    connection = psycopg2.connect(
        host=os.environ["PGHOST"], port=5432, user=user, password=password, dbname=dbname
    )
    connection.autocommit = True
    cursor = connection.cursor()
    cursor.execute(statement)
    return cursor.fetchall() if cursor.description else None
"""


class Checkout:
    def __init__(self, path):
        self.path, self.pool = path, path / "tasks/finalpool"
        self.write("pyproject.toml", "[project]\nname = 'theirs'\n")
        self.write(".env", "KEY=not-for-scripts")
        for name in ("test_it.py", "local_servers/a/tests/conftest.py", "tasks/old/test_it.py"):
            self.write(name, "raise SystemExit('imported')")

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(textwrap.dedent(text), encoding="utf-8")

    def task(self, name, evaluation="", preprocess=None, servers=(), files=None):
        config = {"needed_mcp_servers": servers, "needed_local_tools": ["python_execute"], "x": 1}
        scripts = {"evaluation/main.py": evaluation, "preprocess/main.py": preprocess}
        for file, text in {
            "task_config.json": json.dumps(config),
            "docs/task.md": f"Work in {WORKSPACE}, on {{{{this}}}}.",
            "docs/agent_system_prompt.md": f"{WORKSPACE} at !!<<<<||||time||||>>>>!!",
            **{k: PREAMBLE + textwrap.dedent(v) for k, v in scripts.items() if v is not None},
            **(files or {}),
        }.items():
            self.write(f"tasks/finalpool/{name}/{file}", text)
        return self.pool / name

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.path.rglob("*")}


@pytest.fixture(scope="session")
def new_checkout(tmp_path_factory):
    if remedy := lack():
        pytest.skip(remedy)
    return lambda: Checkout(tmp_path_factory.mktemp("checkout"))


@pytest.fixture
def checkout(new_checkout, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return new_checkout()
