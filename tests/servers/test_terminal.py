import pytest

from cowork_servers import _terminal
from cowork_servers._sandbox import SandboxBroken, available


@pytest.fixture(params=["bubblewrap", "landlock", "none"])
def backend(request, monkeypatch):
    if request.param != "none":
        monkeypatch.setenv("COWORK_SANDBOX_BACKEND", request.param)
        if available() is None:
            pytest.skip(f"{request.param} does not work on this machine")
    return request.param


@pytest.fixture
def terminal(connect, backend):
    session = connect("terminal")
    session._context.contained = backend != "none"
    return session


def test_a_shell_in_the_workspace(terminal, workspace):
    result = terminal.run_command(command="printf 'б\\nа\\n' | sort | tee out; echo no >&2; exit 2")
    assert result == {"exit_code": 2, "timed_out": False, "stdout": "а\nб\n", "stderr": "no\n"}
    assert (workspace / "out").read_bytes() == "а\nб\n".encode()


def test_python_is_ours(terminal):
    command = "for each in python python3; do $each -c 'import et_xmlfile; print(1)'; done"
    assert terminal.run_command(command=command)["stdout"] == "1\n1\n"


def test_the_rules_are_those_in_force(terminal, backend, tmp_path):
    shown = terminal.show_security_rules()
    assert shown["sandbox"] == backend
    (tmp_path / "outside").write_text("text")
    confined = terminal.run_command(command=f"cat {tmp_path}/outside")["exit_code"] != 0
    assert confined == ("Nothing confines" not in shown["rules"][0]) == (backend != "none")
    if confined:
        kilobytes = int(terminal.run_command(command="ulimit -d")["stdout"])
        assert shown["limits"]["memory_bytes"] == kilobytes * 1024
    else:
        assert "memory_bytes" not in shown["limits"]


@pytest.mark.parametrize("backend", ["bubblewrap", "landlock"], indirect=True)
def test_too_many_processes_are_reported(terminal):
    count = terminal.show_security_rules()["limits"]["processes"] + 1
    result = terminal.run_command(command=f"for n in $(seq {count}); do sleep 50 & done; wait")
    assert result["limit_exceeded"] == "processes"


@pytest.mark.parametrize("backend", ["none"], indirect=True)
def test_a_slow_command_is_stopped(terminal, monkeypatch):
    monkeypatch.setattr(_terminal, "LONGEST_SECONDS", 0.2)
    assert terminal.run_command(command="sleep 50")["timed_out"]


@pytest.mark.parametrize("backend", ["none"], indirect=True)
def test_bad_commands(terminal):
    assert "empty" in terminal.refuses("run_command", command=" ")
    assert "Split" in terminal.refuses("run_command", command="я" * 50_001)
    assert terminal.run_command(command="--version")["exit_code"] == 127


@pytest.mark.parametrize(
    ("tool", "arguments"), [("run_command", {"command": "touch ran"}), ("show_security_rules", {})]
)
def test_no_sandbox_is_an_outage(connect, workspace, monkeypatch, tool, arguments):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", "nothing")
    with pytest.raises(SandboxBroken):
        connect("terminal").call(tool, **arguments)
    assert not (workspace / "ran").exists()
