"""A cold build of the world, and a clone of it, against `initdb` in the same run.

    python benchmarks/world_build.py [--quick]

A build is timed in a new process with an empty cache, from before the generators are imported to
the first usable database. It includes an `initdb` of its own.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

from cowork_db import Pool
from cowork_db._embedded import _programs
from cowork_db._scratch import Scratch, unprivileged_user
from cowork_world import LANGUAGES, blueprint

ROUNDS, CLONES = 3, 20


def initdb():
    with Scratch(unprivileged_user()) as scratch:
        command = [_programs(scratch) / "initdb", "--no-sync", "data"]
        began = time.perf_counter()
        assert not scratch.start(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ).wait()
        return time.perf_counter() - began


def build(lang):
    began = time.perf_counter()
    with Pool() as pool:
        with pool.clone(blueprint(lang)) as database:
            built = time.perf_counter()
            [row] = database.query("SELECT pg_database_size(current_database()) AS size")
        for _ in range(CLONES):
            with pool.clone(blueprint(lang)):
                pass
        return built - began, (time.perf_counter() - built) / CLONES, row["size"] / 1e6


def cold(lang):
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"COWORK_CACHE_DIR": cache}
        return json.loads(
            subprocess.check_output([sys.executable, __file__, "--build", lang], env=environment)
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help=f"one round in place of {ROUNDS}")
    parser.add_argument("--build", choices=LANGUAGES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.build:
        print(json.dumps(build(options.build)))
        return
    for lang in LANGUAGES:
        rounds = [(initdb(), *cold(lang)) for _ in range(1 if options.quick else ROUNDS)]
        base, built, clone, size = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"{lang}: initdb {base:.2f} s, cold build {built:.1f} s ({built / base:.1f} times), "
            f"clone {clone * 1000:.0f} ms ({clone / base:.2f} times), {size:.0f} MB"
        )


if __name__ == "__main__":
    main()
