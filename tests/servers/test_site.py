"""A task's site: its forms, its place in the scene, and how the agent's code reaches it."""

import json
from contextlib import closing
from datetime import date
from decimal import Decimal
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from cowork_servers._sandbox import available
from cowork_servers._web import Network, hosting, pages
from pytest_cowork._certify.fairness import given_texts
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.answer import Answer, OnDisk
from pytest_cowork._stage import Stage
from pytest_cowork._task import Plan, Task

from .web import Listener, episode

SITE = "http://localhost:8080"
CLAIMS = """CREATE TABLE public.claims (
    id serial PRIMARY KEY, code text NOT NULL UNIQUE, amount numeric CHECK (amount > 0), day date,
    urgent boolean DEFAULT false, tags text[], scan bytea, scan_name text,
    receipt text GENERATED ALWAYS AS (upper(code)) STORED)"""
FORM, JSON = "application/x-www-form-urlencoded", "application/json"
PARTS = "multipart/form-data; boundary=edge"


def parts(*fields):
    head = b"--edge\r\nContent-Disposition: form-data; name=%b\r\n\r\n%b\r\n"
    return b"".join(head % (name.encode(), value) for name, value in fields) + b"--edge--\r\n"


def send(connect, body, kind=FORM, method="POST", path="/claim"):
    with closing(HTTPConnection("localhost", 8080)) as connection:
        connection.auto_open = 0
        connection.sock = connect.context.once(Network).site.connect(8080)
        connection.request(method, path, body, {"Content-Type": kind})
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.fixture(scope="module")
def site(pool, blueprint):
    with pool.clone(blueprint) as database:
        database.query(CLAIMS)
        pages.add_form(database, f"{SITE}/claim", "public.claims", "{{receipt}} {{tags}} {{other}}")
        pages.add_page(database, f"{SITE}/", "home")
        yield database


@pytest.fixture
def web(site, workspace):
    site.query("DELETE FROM public.claims")
    with episode(site, workspace) as connect:
        yield connect


def stored(site, columns):
    return [[*row.values()] for row in site.query(f"SELECT {columns} FROM claims ORDER BY id")]


def test_a_submission_is_one_typed_row_in_any_encoding(web, site):
    scan = bytes(range(256)) + b"\r\n\r\n--edg\n\r"
    typed = b"code=+%3Ca%3E+&amount=1.50&day=2026-03-10&urgent=on&tags=y&tags=x&scan="
    assert send(web, typed) == (200, "&lt;A&gt; x, y {{other}}")
    assert send(web, json.dumps({"code": "b", "amount": 0.1, "urgent": True}), JSON)[0] == 200
    upload = parts(("code", "ё\r\nж".encode()), ('scan; filename="акт.bin"', scan), ("day", b""))
    assert send(web, upload, PARTS)[0] == 200
    assert stored(site, "code, amount, day, urgent, tags, scan, scan_name") == [
        ["<a>", Decimal("1.50"), date(2026, 3, 10), True, ["x", "y"], None, None],
        ["b", Decimal("0.1"), None, True, None, None, None],
        ["ё\nж", None, None, False, None, scan, "акт.bin"],
    ]


def test_a_bad_submission_says_why_and_stores_nothing(web, site):
    for body, kind, why in [
        (b"amount=1", FORM, "code is required"),
        (b"code=a&amount=x", FORM, "invalid input"),
        (b"code=a&amount=-1", FORM, "check constraint"),
        (b"code=a&id=7", FORM, "no field"),
        (b"code=a&receipt=A", FORM, "no field"),
        (b"code=a&code=b", FORM, "one value"),
        (b"code=a&scan=text", FORM, "takes a file"),
        (b"code=%00", FORM, "NUL"),
        (b"code=%FF", FORM, "cannot be read"),
        (b"code=", FORM, "empty"),
        (b"[1]", JSON, "cannot be read"),
        (b"[" * 10**5, JSON, "cannot be read"),
        (rb'{"code": "\ud800"}', JSON, "cannot be read"),
        (parts(("code; filename=a", b"a")), PARTS, "takes no file"),
        (parts(("code", b"a"))[:-12], PARTS, "not whole"),
        (b"code=a", "text/plain", "URL-encoded"),
    ]:
        status, page = send(web, body, kind)
        assert (status, why in page) == (400, True), page
    assert send(web, b"code=" + b"a" * hosting.LARGEST_SUBMISSION)[0] == 413
    assert send(web, None, method="GET")[0] == send(web, b"a=1", path="/")[0] == 405
    assert (stored(site, "code"), web.context.crashes, web.context.outages) == ([], [], [])


def test_submissions_are_limited(web, monkeypatch):
    monkeypatch.setattr(hosting, "MOST_SUBMISSIONS", 1)
    assert [send(web, f"code={code}")[0] for code in "ab"] == [200, 400]


PREPARE = f'''
def prepare(scene):
    scene.query("CREATE TABLE public.scans (id serial PRIMARY KEY, scan bytea)")
    scene.serve_page("{SITE}/", "The code is " + open(__file__ + ".code").read())
    scene.serve_redirect("{SITE}/old", "/")
    scene.serve_form("{SITE}/claim", "public.scans", "Thanks")
'''
EXPECT = """
from pytest_cowork import Rows

def expect(scene):
    return [Rows("public.scans", inserted=[{"scan": b"right"}])]
"""


def test_pages_are_part_of_the_scene_and_uploads_are_graded(pool, blueprint, workspace, tmp_path):
    hooks = SimpleNamespace(pytest_cowork_reset=dict, pytest_cowork_snapshot=lambda **_: [])
    files = {"preprocess/main.py": PREPARE, "evaluation/main.py": EXPECT, "docs/task.md": "Go."}
    digests = set()
    for code in ("right", "wrong"):
        for name, text in (files | {"preprocess/main.py.code": code}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        with pool.clone(blueprint) as database, episode(database, workspace) as connect:
            database.query("INSERT INTO email.account_config (email, name) VALUES ('a@b', 'A')")
            stage = Stage(Plan(Task(tmp_path, (), (), ())), database, workspace, hooks)
            digests.add(stage.digest())
            assert f"The code is {code}" in str(given_texts(stage.key, stage.planted))
            assert connect("fetch").fetch_txt(url=f"{SITE}/old") == f"The code is {code}"
            send(connect, parts(("scan; filename=a", code.encode())), PARTS)
            assert stage.key.grade(Answer(OnDisk(stage.files), stage.changes())).passed == (
                code == "right"
            )
            with pytest.raises(TaskError, match="port from 1024"):
                stage.scene.serve_page("http://localhost/", "")
            with pytest.raises(TaskError, match="Create it first"):
                stage.scene.serve_form(SITE, "public.none", "")
    assert len(digests) == 2


REACH = """
from urllib.request import urlopen
for url, data in {}:
    try:
        print(urlopen(url, data, timeout=20).read().decode())
    except OSError:
        print("closed")
"""


@pytest.mark.parametrize(
    ("backend", "reaches"), [("bubblewrap", True), ("landlock", False), ("none", True)]
)
def test_what_code_reaches(web, site, monkeypatch, backend, reaches):
    web.context.contained = backend != "none"
    if web.context.contained:
        monkeypatch.setenv("COWORK_SANDBOX_BACKEND", backend)
        if not available():
            pytest.skip(f"{backend} does not work on this machine")
    with Listener() as host, Listener() as namesake:
        pages.add_page(site, namesake.url, "the task's")
        asked = [(namesake.url, None), (f"{SITE}/claim", b"code=a&tags=t"), (host.url, None)]
        printed = web("local").python_execute(code=REACH.format(asked))["stdout"].splitlines()
        assert (host.heard, namesake.heard) == ([], [])
    assert printed == (["the task's", "A t {{other}}", "closed"] if reaches else ["closed"] * 3)
    assert stored(site, "code") == [["a"]] * reaches
    assert SITE in str(web("terminal").show_security_rules()["rules"])


def test_code_with_no_sandbox_and_no_pages_reaches_the_host(unused_database, workspace):
    """The control for the test above."""
    with Listener() as host, episode(unused_database, workspace) as connect:
        connect.context.contained = False
        done = connect("local").python_execute(code=REACH.format([(host.url, None)]))
    assert done["stdout"] == "the host's\n"


def test_a_command_inherits_nothing_of_the_way_in(web, monkeypatch):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", "bubblewrap")
    if not available():
        pytest.skip("bubblewrap does not work on this machine")
    done = web("terminal").run_command(command="ls /proc/$$/fd; yes | head -1")
    assert (done["stdout"].split(), done["stderr"]) == (["0", "1", "2", "y"], "")
