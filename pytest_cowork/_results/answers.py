"""The answer in a saved episode's folder."""

import json
from decimal import Decimal
from pathlib import Path

from cowork_db import Change
from cowork_servers._kit import Workspace
from pytest_cowork._grading.answer import Answer, OnDisk
from pytest_cowork._results.stored import read_document


def saved_answer(folder: Path) -> Answer:
    read_document(folder / "db_changes.json")
    # Read again with exact fractions, as the change log had them.
    changes = json.loads((folder / "db_changes.json").read_bytes(), parse_float=Decimal)["changes"]
    log = [
        Change(c["kind"], c["table"], c["before"], c["after"], tuple(c["key"]), c["actor"])
        for c in changes
    ]
    reply = read_document(folder / "traj.json")["reply"]
    return Answer(OnDisk(Workspace(folder / "workspace")), log, reply)
