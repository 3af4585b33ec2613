"""An upstream task's scripts on somebody's own server, which wants TLS and gives no superuser."""

import os
import subprocess
from pathlib import Path

import pytest

from cowork_db import Pool, clean
from cowork_servers._kit import Context, Workspace
from pytest_cowork._task import Task
from pytest_cowork._upstream.needs import lack
from pytest_cowork._upstream.stage import upstream_stage
from pytest_cowork._upstream.world import upstream_blueprint

EVALUATION = """
import pathlib, sys, psycopg2
cursor = psycopg2.connect(dbname="postgres", user="admin").cursor()
cursor.execute('''
    SELECT ssl, current_database() LIKE 'cowork%', (SELECT count(*) > 0 FROM email.folders),
           rolsuper OR rolcreatedb OR rolcreaterole
    FROM pg_stat_ssl, pg_roles WHERE pid = pg_backend_pid() AND rolname = user
''')
print(*cursor.fetchone())
sys.exit(not pathlib.Path(sys.argv[2], "answer.txt").exists())
"""


@pytest.fixture
def certificate(own_server):
    [folder] = map(Path, own_server.run("SHOW data_directory"))
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=db"
    options += " -addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt"
    subprocess.run(["openssl", *options.split()], cwd=folder, check=True, capture_output=True)
    os.chown(folder / "server.key", folder.stat().st_uid, -1)
    for setting in ("on", "off"):
        own_server.run(f"ALTER SYSTEM SET ssl = {setting}")
        own_server.run("SELECT pg_reload_conf()")
        while own_server.run("SHOW ssl") != {setting}:
            pass
        if setting == "on":
            yield folder / "server.crt"


@pytest.mark.skipif(bool(lack()), reason="upstream tasks cannot run here")
def test_one_scene_grades_several_workspaces_over_tls(own_server, certificate, tmp_path):
    for name, text in {
        "lone/task_config.json": '{"needed_mcp_servers": []}',
        "lone/docs/task.md": "Answer.",
        "lone/evaluation/main.py": EVALUATION,
        "right/answer.txt": "",
        "workspace/other.txt": "",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    task, before = Task.load(tmp_path / "lone"), own_server.names()
    with (
        Pool(f"{own_server.url}?sslmode=verify-full&sslrootcert={certificate}") as pool,
        pool.clone(upstream_blueprint(task.checkout, None)) as database,
        upstream_stage(task, Context(Workspace(tmp_path / "workspace"), database)) as stage,
    ):
        verdicts = [stage.evaluate(), stage.evaluate(tmp_path / "right"), stage.evaluate()]

    assert [verdict.passed for verdict in verdicts] == [False, True, False]
    assert {verdict.output for verdict in verdicts} == {"True True True False"}
    templates = {name for name in own_server.names() if name.startswith("cowork_world_")}
    assert own_server.names() - templates == before - templates
    clean(own_server.url)
