"""Playing an episode again, from fresh fixtures, when the user's agent reports an outage."""

import time

import pytest
from _pytest.runner import runtestprotocol

from pytest_cowork._results.record import Record
from pytest_cowork._results.recorder import RECORD
from pytest_cowork._results.reports import attach
from pytest_cowork._settings import SETTINGS

FIRST_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60


def run_with_retries(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    """As pytest's own protocol, but only the last attempt is reported, with the cost of all."""
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    earlier: list[Record] = []
    while True:
        reports = runtestprotocol(item, log=False, nextitem=nextitem)
        carrier = next((report for report in reports if hasattr(report, RECORD)), None)
        record = Record.loads(getattr(carrier, RECORD)) if carrier else None
        outage = record is not None and record.stop_reason == "agent_outage"
        if not (record and outage) or len(earlier) >= item.config.stash[SETTINGS].retries:
            break
        time.sleep(min(FIRST_PAUSE_SECONDS * 2 ** len(earlier), _LONGEST_PAUSE_SECONDS))
        earlier.append(record)
    if carrier and record and earlier:
        record.attempts += len(earlier)
        for usage in (attempt.usage for attempt in earlier):
            record.usage = record.usage.plus(usage.input, usage.output, usage.cached, usage.cost)
        attach(carrier, record)
        reports[-1].user_properties = carrier.user_properties
    for report in reports:
        item.ihook.pytest_runtest_logreport(report=report)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
