"""The log repeats byte for byte, survives a kill, and is never written over."""

import os
import signal
import subprocess
import sys
import threading
from datetime import date
from pathlib import Path
from typing import get_args

import pytest

from cowork_world._firm import events as e
from cowork_world._firm.actors.rules import RuleActor
from cowork_world._firm.products import PRODUCTS, project
from cowork_world._firm.simulation import simulate
from cowork_world._firm.spec import BadFirm
from cowork_world._firm.store import world_at

from .story import ACCOUNTANCY, OPEN, accountancy

HANGS = """
import pathlib, sys
from cowork_world._firm.actors.rules import RuleActor
from cowork_world._firm.simulation import simulate
from cowork_world._firm.spec import read_spec

class Hanging(RuleActor):
    def decide(self, world, cue):
        if cue.day.day == 18 and cue.slot > 5:
            print("halfway", flush=True)
            input()
        return super().decide(world, cue)

spec, out = map(pathlib.Path, sys.argv[1:])
simulate(read_spec(spec), 1, out, Hanging())
"""


def test_it_is_the_same_when_people_decide_in_parallel_and_finish_in_reverse(small_bytes, tmp_path):
    class Reversed(RuleActor):
        """Irina comes first in the staff list, and cannot plan until Zoya, the last, has."""

        def __init__(self):
            self.planned = {}

        def decide(self, world, cue):
            planned = self.planned.setdefault(cue.day, threading.Event())
            if (cue.kind, cue.who) == ("plan", "irina"):
                assert planned.wait(60)
            actions = super().decide(world, cue)
            if cue.who == "zoya":
                planned.set()
            return actions

    simulate(accountancy(), 1, tmp_path, Reversed(), workers=3)
    assert (tmp_path / "world.jsonl").read_bytes() == small_bytes


def test_another_seed_gives_another_history(small_bytes, tmp_path):
    simulate(accountancy(), 2, tmp_path)
    assert (tmp_path / "world.jsonl").read_bytes().splitlines()[1:] != small_bytes.splitlines()[1:]


def test_it_is_the_same_when_killed_on_another_host_and_resumed(small_bytes, tmp_path, cowork):
    host = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Pacific/Auckland", "LC_ALL": "C"}
    command = [sys.executable, "-c", HANGS, ACCOUNTANCY, tmp_path]
    again = ("simulate", ACCOUNTANCY, "--seed=1", "--out", tmp_path)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=host) as run:
        assert run.stdout.readline() == b"halfway\n"
        status, said = cowork(*again)
        run.kill()
    assert (status, "Another simulation is writing" in said) == (2, True)
    assert run.returncode == -signal.SIGKILL
    assert 0.3 < (tmp_path / "world.jsonl").stat().st_size / len(small_bytes) < 0.7

    status, said = cowork(*again)
    assert (status, "Simulating 12/12" in said) == (0, True), said
    assert (tmp_path / "world.jsonl").read_bytes() == small_bytes


@pytest.mark.parametrize(
    "cut",
    [
        lambda log: 100,
        lambda log: log.index(b"\n") + 1,
        lambda log: log.index(b"\n", len(log) * 9 // 10) - 20,
        lambda log: log.index(b"\n", len(log) * 9 // 10) + 1,
        lambda log: len(log) - 1,
    ],
    ids=["in the first line", "after it", "in a line", "in a day", "before the last newline"],
)
def test_it_is_the_same_when_resumed_from_a_torn_end(small_bytes, tmp_path, cut):
    (tmp_path / "world.jsonl").write_bytes(small_bytes[: cut(small_bytes)])
    with pytest.raises(BadFirm, match="unfinished"):
        world_at(tmp_path)
    simulate(accountancy(), 1, tmp_path)
    assert (tmp_path / "world.jsonl").read_bytes() == small_bytes


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda log: b"my notes", "is not this one's"),
        (lambda log: b"my notes\n", "is not a log that"),
        (lambda log: log.replace(b'"format":1', b'"format":2', 1), "has format 2"),
        (lambda log: log.replace(b'"seq":7,', b'"seq":8,'), "Line 8 .* out of place"),
        (lambda log: log.replace(b'"seq":7,', b'"seq":7'), "Line 8 .* damaged"),
        (lambda log: log.replace(b'"by":"kira"', b'"by":"ghost"'), "altered: 'ghost' is unknown"),
        (lambda log: log.replace(b'"seed":1', b'"seed":5', 1), "its seed is 5, not 1"),
        (lambda log: log.replace(b'"days":35', b'"days":36', 1), "days is 36, not 35"),
        (lambda log: log.replace(b'"rules"', b'"openai:gpt"', 1), "actors are openai:gpt, not"),
        (lambda log: log.replace(b"Belova", b"Chernova", 1), "its spec differs"),
    ],
)
def test_a_file_that_is_not_this_log_is_left_as_it_is(small_bytes, tmp_path, spoil, complaint):
    (tmp_path / "world.jsonl").write_bytes(spoilt := spoil(small_bytes[:-9]))
    with pytest.raises(BadFirm, match=complaint):
        simulate(accountancy(), 1, tmp_path)
    assert (tmp_path / "world.jsonl").read_bytes() == spoilt


def test_a_log_of_format_1_still_opens():
    """The file has a line of every type. Never write it again."""
    world = world_at(Path(__file__).with_name("format1"))
    assert {type(event.what) for event in world.events} >= {*get_args(e.Happening)}
    sample = world.ledger.promises.of[OPEN]["sample"]
    assert (sample.holder, sample.due, sample.revisions) == ("denis", date(2026, 3, 13), 1)
    products = dict(project(world, "ru"))
    assert [name for name, tables in products.items() if tables] == [*PRODUCTS]
    assert any(b"Good morning, all." in table.content for table in products["meetings"])
