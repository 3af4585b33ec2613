"""A plugin for the measured runs. It notes the clock, CPU and memory, and offers idle agents."""

import asyncio
import json
import os
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import pytest

from benchmarks.speed.processes import cpu_seconds, mebibytes
from pytest_cowork._identity import plan_of
from pytest_cowork._task import Task

NOTES = defaultdict(list)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection():
    began = time.monotonic()
    result = yield
    NOTES["collection"].append(time.monotonic() - began)
    return result


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_protocol():
    NOTES["cpu"].append(cpu_seconds(os.getpid()))
    NOTES["own cpu"].append(time.process_time())
    NOTES["task code"].append(0)
    if len(NOTES["start"]) % 10 == 0:
        NOTES["resident"].append(mebibytes(os.getpid(), "Rss"))
    NOTES["start"].append(time.monotonic())
    result = yield
    NOTES["end"].append(time.monotonic())
    return result


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call():
    NOTES["fixtures ready"].append(time.monotonic())


def pytest_configure():
    """Have the time in each task's own `prepare` and `expect` noted."""
    load = Task.function

    def timed(function, scene):
        began = time.monotonic()
        result = function(scene)
        NOTES["task code"][-1] += time.monotonic() - began
        return result

    def function(task, folder, name, *file):
        found = load(task, folder, name, *file)
        return partial(timed, found) if found and name in ("prepare", "expect") else found

    Task.function = function


def pytest_addoption(parser):
    parser.addoption("--bench-episodes", type=int, help="Keep only the first so many.")


def pytest_collection_modifyitems(config, items):
    """Trial by trial, so that the first round warms the worker for every task.

    xdist deals out two tests at a time, so there a round has two trials.
    """
    if count := config.option.bench_episodes:
        trials = 2 if hasattr(config, "workerinput") else 1
        items[:] = sorted(items, key=lambda item: plan_of(item).trial // trials)[:count]


@pytest.hookimpl(optionalhook=True)
def pytest_cowork_agent(name):
    """`idle-SECONDS` lists the tools of all its servers, waits that long, and ends."""

    async def idle(episode):
        assert episode.tools
        NOTES["first step"].append(time.monotonic())
        await asyncio.sleep(float(name.removeprefix("idle-")))
        return "Done"

    return idle if name.startswith("idle-") else None


def pytest_sessionfinish(session):
    NOTES["tests"].append(session.testscollected)
    worker = os.environ.get("PYTEST_XDIST_WORKER", "main")
    Path(os.environ["BENCH_NOTES"], f"{worker}.json").write_text(json.dumps(NOTES))
