"""What is done after each call does not grow with the episode."""

import hashlib
import json

from cowork_db import ChangeLog, _changes
from cowork_servers._kit import Workspace
from pytest_cowork._colleagues import watch
from pytest_cowork._colleagues.journal import Journal

WRITER = """
    from pytest_cowork import Desk

    async def run(episode):
        desk = Desk(episode)
        for n in range(int(episode.task)):
            await desk.execute(f"UPDATE HR_ANALYTICS.PUBLIC.PAY SET SALARY = {n + 1}")
            if n % 5 == 0:
                await desk.send("oleg@ladoga.example", "Zebra", "What of it?")
"""
NEVER = "WHEN = lambda agent: agent.saw('never') or agent.sent('never')"
ADD = "INSERT INTO teamly.labels (name) VALUES (%s)"


def test_each_row_and_each_result_is_read_a_fixed_number_of_times(project, shared, monkeypatch):
    counts = {}

    def count(module, name):
        original = getattr(module, name)

        def counted(*arguments):
            counts[name] = counts.get(name, 0) + 1
            return original(*arguments)

        monkeypatch.setattr(module, name, counted)

    count(_changes, "_row")
    count(watch, "mentions")
    project.write("writer.py", WRITER)
    work = []
    for calls in ("5", "25"):
        shared(calls, NEVER)
        run = project.run(f"tasks/{calls}", "--agent=py:writer:run")
        assert run.ending()[:2] == ("failed", "done"), run.output
        work.append(counts.copy())
        counts.clear()
    short, long = work
    for name in ("_row", "mentions"):
        assert short[name] < long[name] <= 5 * short[name]


def test_a_colleagues_call_that_commits_late_is_not_missed(cowork_database, tmp_path):
    log = ChangeLog(cowork_database)
    journal = Journal(log, Workspace(tmp_path))
    call = {"actor": "oleg@ladoga.example", "server": "teamly", "tool": "add", "arguments": {}}
    slow = cowork_database.connect()
    with slow.transaction():
        slow.execute(ADD, ["begun first"])
        cowork_database.query(ADD, ["done first"])
        journal.write_call(call, failed=False)
    journal.write(call["actor"], "turn", "done")
    cowork_database.query(ADD, ["later"])
    journal.write_call(call | {"actor": "agent"}, failed=False)

    assert [change.after["name"] for change in journal.rows] == [
        "begun first",
        "done first",
        "later",
    ]
    last = json.loads(journal.saved()["events.jsonl"].splitlines()[-1])
    assert last["database"] == hashlib.sha256(ascii(log.rows()).encode()).hexdigest()[:16]
