"""What the firm costs: its cold build against `initdb`, its growth, and an ordinary task's share.

    python benchmarks/firm_build.py [build] [growth] [ordinary]

A build is timed in a new process with an empty cache, from before the simulator is imported to the
first usable database: simulation, projection and load. It includes an `initdb` of its own. Each
ratio is given by the clock, and by the CPU time of all processes, which a busy machine moves less.
The exit status is 1 if either misses its limit.
"""

import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import cowork_world
from cowork_db import Pool
from cowork_db._embedded import _programs
from cowork_db._scratch import Scratch, unprivileged_user

ROUNDS, DAYS = 3, 180
MOST_INITDBS, MOST_GROWTH, MOST_OVERHEAD = 30, 11, 1.05
TASK = Path(__file__).parents[1] / "tasks/sales/overdue-invoices"


def clocks():
    return time.perf_counter(), sum(os.times()[:4])


def since(began):
    return [now - then for now, then in zip(clocks(), began, strict=True)]


def initdb():
    with Scratch(unprivileged_user()) as scratch:
        command = [_programs(scratch) / "initdb", "--no-sync", "data"]
        began, quiet = clocks(), subprocess.DEVNULL
        assert not scratch.start(command, stdout=quiet, stderr=quiet).wait()
        return since(began)


def build_here(lang, days):
    began = clocks()
    from cowork_world._firm import store

    store.read_spec = partial(store.read_spec, days=days)
    with Pool() as pool, pool.clone(cowork_world.firm_blueprint(lang)) as database:
        wall, _ = since(began)
        [row] = database.query("SELECT pg_database_size(current_database()) AS size")
    # A server's CPU time is counted only once it has ended.
    _, cpu = since(began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    memory = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return wall, cpu, len(store.world_at(None).events), row["size"] / 1e6, memory


def cold(lang, days=DAYS):
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, __file__, "--here", lang, str(days)]
        return json.loads(
            subprocess.check_output(command, env=os.environ | {"COWORK_CACHE_DIR": cache})
        )


def judge(what, pairs, limit):
    """Each pair is two measurements that were taken one after the other."""
    wall, cpu = (statistics.median(a[n] / b[n] for a, b in pairs) for n in (0, 1))
    print(f"{what}: {wall:.2f} times by the clock, {cpu:.2f} by CPU time (limit {limit})")
    return max(wall, cpu) < limit


def describe(measured):
    wall, cpu, events, size, memory = measured
    print(
        f"  {wall:.1f} s, {cpu:.1f} s of CPU, {events} events, database {size:.0f} MB, "
        f"peak memory {memory:.0f} MB",
        flush=True,
    )


def build():
    for lang in cowork_world.LANGUAGES:
        pairs = [(cold(lang), initdb()) for _ in range(ROUNDS)]
        yield judge(f"Cold build in {lang}, against initdb", pairs, MOST_INITDBS)
        describe(pairs[-1][0])


def growth():
    before, large, after = cold("en"), cold("en", 10 * DAYS), cold("en")
    yield judge("Ten times the days", [(large, before), (large, after)], MOST_GROWTH)
    describe(large)


def ordinary():
    """One episode in a warm cache, with the firm installed and with its code deleted."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for copy, left_out in ("with", ()), ("without", ("_firm",)):
            ignored = shutil.ignore_patterns(*left_out)
            source = Path(cowork_world.__file__).parent
            shutil.copytree(source, folder / copy / "cowork_world", ignore=ignored)

        def episode(copy):
            places = {"PYTHONPATH": str(folder / copy), "COWORK_CACHE_DIR": str(folder / "cache")}
            out = f"--cowork-out={tempfile.mkdtemp(dir=folder)}"
            began = clocks()
            subprocess.run(
                [sys.executable, "-m", "pytest", TASK, "--agent=oracle", out],
                env=os.environ | places,
                stdout=subprocess.DEVNULL,
                check=True,
            )
            return since(began)

        episode("without")
        pairs = [(episode("with"), episode("without")) for _ in range(2 * ROUNDS + 1)]
        yield judge("An ordinary task, against the same with no firm", pairs, MOST_OVERHEAD)
        built = [*filter(Path.is_dir, folder.glob("cache/*/*"))]
        print(f"  templates and firms that all these runs cached: {len(built)}")
        yield len(built) == 1


FIGURES = {"build": build, "growth": growth, "ordinary": ordinary}

if sys.argv[1:2] == ["--here"]:
    print(json.dumps(build_here(sys.argv[2], int(sys.argv[3]))))
elif not FIGURES.keys() >= {*sys.argv[1:]}:
    sys.exit(f"Choose from {', '.join(FIGURES)}.")
else:
    verdicts = [met for name in sys.argv[1:] or FIGURES for met in FIGURES[name]()]
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[1]:.1f}")
    sys.exit(not all(verdicts))
