"""`cowork report --atif`."""

import json
import os
import subprocess

import pytest
from PIL import Image

from pytest_cowork._cli import main

from .project import MARKUP

VALIDATE = """
import json, pathlib, sys
from harbor.utils.trajectory_validator import TrajectoryValidator

validator = TrajectoryValidator()
paths = map(pathlib.Path, sys.argv[1:])
print(json.dumps([[] if validator.validate(path) else validator.errors for path in paths]))
"""


@pytest.fixture(scope="module")
def exported(runs, tmp_path_factory):
    out = tmp_path_factory.mktemp("atif")
    assert main(["report", *map(str, runs.values()), "--atif", str(out)]) == 0
    return out


@pytest.fixture
def rare(cowork, copy, tmp_path):
    """The export of a note, a colleague's call and message, and a call that was cut off."""
    common = {"step": 1, "actor": "agent"}
    call = common | {"type": "tool_call", "server": "s", "tool": "t", "arguments": {}}
    events = [
        call | {"content": [{"type": "audio", "mimeType": "audio/wav", "data": "AAAA"}]},
        common | {"type": "note", "topic": "retry", "text": "It was busy."},
        call,
        call | {"actor": "colleague", "content": [{"type": "text", "text": "Sent."}]},
        common | {"type": "message", "role": "user", "content": {"asks": 1}},
    ]
    path = copy / "episodes/note/en-v0-t0/traj.json"
    numbered = [event | {"seq": seq} for seq, event in enumerate(events)]
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"events": numbered}))
    cowork("report", copy, "--atif", tmp_path / "atif")
    return tmp_path / "atif"


def read(folder, place):
    return json.loads((folder / place / "en-v0-t0/trajectory.json").read_bytes())


def test_a_models_turn_is_one_step(exported):
    document = read(exported, "model/note")
    system, user, turn, last = document["steps"]
    assert (system["source"], user["message"]) == ("system", "Write 42 in note.txt.")
    assert (turn["reasoning_content"], turn["message"]) == ("It is 42.", "Writing.")
    calls, results = turn["tool_calls"], turn["observation"]["results"]
    assert [call["arguments"]["path"] for call in calls] == ["note.txt", "spare.txt"]
    assert [call["tool_call_id"] for call in calls] == [r["source_call_id"] for r in results]
    assert last == {"step_id": 4, "source": "agent", "message": "It is written."}
    assert document["agent"]["model_name"] == "mymodel"
    assert document["final_metrics"]["total_prompt_tokens"] == 200
    assert document["extra"]["cowork"]["status"] == "passed"


def test_images_errors_cost_and_the_reply(exported):
    document = read(exported, "py/stock")
    results = [r for s in document["steps"] for r in s.get("observation", {}).get("results", [])]
    assert [result["extra"]["is_error"] for result in results] == [True] + [False] * 7
    [image] = [part["source"] for part in results[-1]["content"] if part["type"] == "image"]
    with Image.open(exported / "py/stock/en-v0-t0" / image["path"]) as picture:
        assert picture.size == (8, 6)
    assert document["steps"][-1]["message"] == MARKUP
    assert document["final_metrics"]["total_cost_usd"] == 0.25


def test_what_the_agent_did_not_do_is_not_its_step(rare):
    turn, colleague, message, _ = read(rare, "py/note")["steps"][2:]
    assert (len(turn["tool_calls"]), len(turn["observation"]["results"])) == (2, 1)
    assert turn["extra"]["events"][0]["text"] == "It was busy."
    assert (colleague["source"], colleague["extra"]["actor"]) == ("system", "colleague")
    assert (message["source"], message["message"]) == ("user", '{"asks": 1}')


def test_a_baseline_has_nothing_to_export(cowork, baseline, tmp_path):
    printed = cowork("report", baseline("a", task="PF"), "--atif", tmp_path / "atif")[1]
    assert printed.endswith("atif: 0\nEpisodes with no saved trajectory: 2\n")


@pytest.mark.skipif(
    "COWORK_HARBOR_PYTHON" not in os.environ,
    reason="Set COWORK_HARBOR_PYTHON to a Python that has harbor, as docs/report.md shows.",
)
def test_harbors_validator_accepts_every_export(exported, rare, tmp_path):
    paths = [*exported.rglob("trajectory.json"), *rare.rglob("trajectory.json")]
    without_images = tmp_path / "trajectory.json"
    without_images.write_text(json.dumps(read(exported, "py/stock")))
    command = [os.environ["COWORK_HARBOR_PYTHON"], "-c", VALIDATE, *paths, without_images]
    *errors, refusal = json.loads(subprocess.check_output(command))
    assert errors == [[]] * 8
    assert len(refusal) == 1
