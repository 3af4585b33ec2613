"""Ruff keeps the wall clock and unseeded randomness out of the world's code."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
IMPORTS = "import os, random, uuid\nfrom datetime import UTC, date, datetime\n"
BANNED = [
    *(f"random.{name}()" for name in random.__all__),
    "from random import shuffle",
    "from random import Random; Random()",
    "import secrets",
    "import numpy.random",
    "os.urandom(4)",
    "uuid.uuid4()",
    "import time",
    "from time import monotonic",
    "datetime.now(UTC)",
    "date.today()",
]


def flagged(path, lines):
    command = [sys.executable, "-m", "ruff", "check", "--no-cache", "--output-format=json"]
    source = IMPORTS + "\n".join(lines)
    report = subprocess.run(
        [*command, "--stdin-filename", path], input=source.encode(), capture_output=True, cwd=ROOT
    )
    bans = [each for each in json.loads(report.stdout) if each["code"] in ("S311", "TID251")]
    return {source.splitlines()[each["location"]["row"] - 1] for each in bans}


@pytest.mark.parametrize("module", ["_build.py", "_firm/actors/new.py"])
def test_the_ban_bites_in_the_world(module):
    allowed = ["stream('a', 'b').random()", "uuid.UUID(int=1)", "date(2026, 3, 10)"]
    assert flagged(f"fixtures/cowork_world/{module}", BANNED + allowed) == {*BANNED}


def test_only_the_module_that_seeds_may_make_a_generator():
    lines = ["random.Random('seed')", "random.random()"]
    assert flagged("fixtures/cowork_world/_draw.py", lines) == {"random.random()"}


def test_other_code_is_free():
    assert flagged("pytest_cowork/_new.py", BANNED) == set()
