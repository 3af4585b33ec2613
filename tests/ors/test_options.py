"""What `cowork serve --ors` refuses before it serves."""

import signal
import sys

import pytest

from pytest_cowork._cli import main
from pytest_cowork._ors.server import exposure


@pytest.fixture
def refusal(project, capsys, monkeypatch):
    monkeypatch.setenv("ORS_LOG_LEVEL", "ERROR")
    project.task()
    handler = signal.getsignal(signal.SIGTERM)

    def refused(*arguments):
        assert main(["serve", *arguments]) == 2
        return capsys.readouterr().err

    yield refused
    signal.signal(signal.SIGTERM, handler)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "Name one task"),
        (["note", "--reward=partial"], "--reward needs --ors"),
        (["--ors", "--variant=0"], "are for one episode"),
        (["--ors", "nothing"], "There is no task 'nothing'"),
        (["--ors", "-m", "absent"], "No task fits"),
        (["--ors", "--out=tasks"], "new or empty folder"),
        (["--ors", "--port=70000"], "Port 70000 cannot be used"),
        (["--ors", "--lang=all", "--train-variants=100000"], "would hold 200,000 specs"),
    ],
)
def test_bad_options(refusal, arguments, complaint):
    assert complaint in refusal(*arguments)


def test_without_the_extra(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "ors", None)
    assert (
        refusal("--ors") == "cowork: --ors needs an extra. Run: pip install 'pytest-cowork[ors]'\n"
    )


def test_without_a_sandbox(refusal, monkeypatch):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", "nothing")
    assert "must be contained" in refusal("--ors")


def test_any_address_but_loopback_is_warned_of():
    assert exposure("127.0.0.1") is None
    assert "no password" in exposure("0.0.0.0")
