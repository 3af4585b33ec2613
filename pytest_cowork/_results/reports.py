"""Putting an episode's record into pytest's report, in the process that ran it."""

from __future__ import annotations

import sys
from datetime import UTC, datetime

import pytest

from pytest_cowork._errors import stops_the_run, trace
from pytest_cowork._identity import OUTCOME, Identity, plan_of
from pytest_cowork._results.folder import pack_folder
from pytest_cowork._results.record import Record
from pytest_cowork._results.recorder import RECORD, STOP
from pytest_cowork._task import Plan

_NOT_PROPERTIES = ("servers", "tags", "task_digest", "seconds")


def annotate(report: pytest.TestReport, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    error = call.excinfo.value if call.excinfo else None
    if stops_the_run(error):
        stop_the_run(report, item, str(error))
    elif (plan := plan_of(item)) and (call.when == "call" or (call.when == "setup" and error)):
        attach(report, item.stash.get(OUTCOME, None) or _unplayed(plan, call))
        # JUnit takes the properties from the report of the teardown, which is yet to be made.
        item.user_properties[:] = report.user_properties
    elif call.when == "teardown":
        # No sooner, since the run may be stopped before the report is passed on.
        item.stash[OUTCOME] = None


def stop_the_run(report: pytest.TestReport, item: pytest.Item, message: str) -> None:
    setattr(report, STOP, message)
    report.longrepr = message
    if hasattr(item.config, "workerinput"):
        item.session.shouldstop = "the controller will say why"


def attach(report: pytest.TestReport, record: Record) -> None:
    setattr(report, RECORD, record.dumps())
    line = {k: v for k, v in record.line().items() if k not in _NOT_PROPERTIES and v is not None}
    others = [pair for pair in report.user_properties if not pair[0].startswith("cowork_")]
    # Interned, because pytest keeps every test's properties until the run ends.
    report.user_properties = [*others, *((sys.intern(f"cowork_{k}"), v) for k, v in line.items())]
    if record.status == "error":
        # pytest and JUnit call a failure an error only when it is outside the test's body.
        report.when, report.outcome = "setup", "failed"
    if report.failed and record.message:
        report.longrepr = record.message.encode(errors="backslashreplace").decode()


def blank_record(identity: Identity, stop_reason: str, message: str) -> Record:
    """The record of an episode that never reached its own end."""
    record = Record(
        *identity, stop_reason=stop_reason, message=f"Not graded ({stop_reason}): {message}"
    )
    record.folder = pack_folder(record, datetime.now(UTC))
    return record


def _unplayed(plan: Plan, call: pytest.CallInfo[None]) -> Record:
    """A fixture failed or skipped, or another plugin cut the test short."""
    error = call.excinfo.value if call.excinfo else None
    record = Record.of(plan)
    record.describe(plan.task)
    if error is None or isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
        record.status, record.stop_reason, record.message = "skipped", "skipped", str(error or "")
    else:
        record.stop_reason = "fixture" if call.when == "setup" else "harness"
        record.message = f"Not graded ({record.stop_reason}): {trace(error)}"
    record.folder = pack_folder(record, datetime.fromtimestamp(call.start, UTC))
    return record
