import openpyxl
import pytest

from cowork_servers._local import python
from cowork_servers._sandbox import SandboxBroken, available


@pytest.fixture(params=["bubblewrap", "landlock", "none"])
def anywhere(request, connect, monkeypatch):
    session = connect("local")
    session._context.contained = request.param != "none"
    if session._context.contained:
        monkeypatch.setenv("COWORK_SANDBOX_BACKEND", request.param)
        if available() is None:
            pytest.skip(f"{request.param} does not work on this machine")
    return session


@pytest.fixture
def local(connect):
    session = connect("local")
    session._context.contained = available() is not None
    return session


def test_office_libraries_work_and_nothing_else_is_left(anywhere, workspace):
    (workspace / "helper.py").write_text("TOTAL = 42")
    code = """
import csv, docx, openpyxl, helper
book = openpyxl.Workbook()
book.active.append(["Итого", helper.TOTAL])
book.save("book.xlsx")
docx.Document().save("note.docx")
print("готово")
"""
    result = anywhere.python_execute(code=code)
    assert result == {"exit_code": 0, "timed_out": False, "stdout": "готово\n", "stderr": ""}
    assert {path.name for path in workspace.iterdir()} == {"book.xlsx", "helper.py", "note.docx"}
    assert list(openpyxl.load_workbook(workspace / "book.xlsx").active.values) == [("Итого", 42)]


def test_has_the_worlds_zone_and_no_keys(anywhere, monkeypatch):
    monkeypatch.setenv("MODEL_API_KEY", "key")
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    code = "import os, time; print(time.timezone, os.getenv('LANG'), os.getenv('MODEL_API_KEY'))"
    assert anywhere.python_execute(code=code)["stdout"] == "-10800 C.UTF-8 None\n"


def test_hidden_paths_are_hidden_only_when_contained(anywhere, workspace):
    (workspace / "key").write_text("secret")
    anywhere._context.hidden = [workspace / "key"]
    printed = anywhere.python_execute(code="print(open('key').read(), end='')")["stdout"]
    assert printed == ("" if anywhere._context.contained else "secret")


def test_runs_as_a_script(local, workspace):
    code = "import sys; print(__name__, __file__, sys.argv, repr(sys.stdin.read())); sys.exit(5)"
    result = local.python_execute(code=code)
    assert result["stdout"] == f"__main__ {workspace}/script.py ['script.py'] ''\n"
    assert result["exit_code"] == 5


def test_a_traceback_shows_the_agents_lines_only(local, workspace):
    (workspace / "traceback.py").write_text("raise SystemExit('shadowed')")
    result = local.python_execute(code="x = 1\nraise ValueError(x)", filename="sum.py")
    assert result["exit_code"] == 1
    assert result["stderr"].splitlines() == [
        "Traceback (most recent call last):",
        '  File "sum.py", line 2, in <module>',
        "    raise ValueError(x)",
        "ValueError: 1",
    ]


def test_a_syntax_error_is_shown(local):
    assert "SyntaxError" in local.python_execute(code="def")["stderr"]


@pytest.mark.parametrize(
    ("filename", "label"),
    [("../../a.py", "a.py"), ("$(touch b); touch c", "$(touch b); touch c"), ("-V", "-V")],
)
def test_filename_is_only_a_label(local, workspace, filename, label):
    result = local.python_execute(code="import sys; print(sys.argv[0])", filename=filename)
    assert result["stdout"] == f"{label}\n"
    assert list(workspace.parent.rglob("*")) == [workspace]


def test_the_same_code_gives_the_same_result(local):
    code = "print({'north', 'south', 'east', 'west'}, hash('a'))"
    assert local.python_execute(code=code) == local.python_execute(code=code)


def test_the_timeout_is_capped_and_keeps_the_output(local, monkeypatch):
    monkeypatch.setattr(python, "LONGEST_SECONDS", 2)
    result = local.python_execute(code="import time; print('so far'); time.sleep(50)", timeout=1e9)
    assert (result["timed_out"], result["stdout"]) == (True, "so far\n")


def test_long_or_binary_output_is_still_text(local):
    result = local.python_execute(code="import os; os.write(2, b'\\xff'); print('x' * 2**21)")
    assert (result["truncated"], len(result["stdout"]), result["stderr"]) == (True, 2**20, "\ufffd")


def test_refusals(local):
    assert "above 0" in local.refuses("python_execute", code="", timeout=0)
    assert "in a file" in local.refuses("python_execute", code="#" * (2**20 + 1))


def test_never_runs_uncontained_by_accident(connect, workspace, monkeypatch):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", "nothing")
    with pytest.raises(SandboxBroken, match="--cowork-sandbox=none"):
        connect("local").python_execute(code="open('ran', 'w')")
    assert not (workspace / "ran").exists()
