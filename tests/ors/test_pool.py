"""The pool of databases, asked from many threads as sessions ask it."""

import threading
from concurrent.futures import ThreadPoolExecutor

from cowork_db import Pool
from cowork_world import blueprint

THREADS = 8


def test_threads_get_clones_of_their_own_on_one_server():
    together = threading.Barrier(THREADS, timeout=120)

    def visit(_):
        together.wait()
        with pool.clone(blueprint("en")) as database:
            together.wait()
            [row] = database.query("SELECT current_database(), current_setting('data_directory')")
            return row.values()

    with Pool() as pool, ThreadPoolExecutor(THREADS) as threads:
        names, servers = zip(*threads.map(visit, range(THREADS)), strict=True)
    assert (len(set(names)), len(set(servers))) == (THREADS, 1)


def test_one_broken_clone_does_not_take_the_others_down():
    others = "FROM pg_stat_activity WHERE datname NOT IN (current_database(), 'postgres')"
    with Pool() as pool, pool.clone(blueprint("en")) as first:
        while not first.query(f"SELECT pid {others} AND state = 'idle'"):
            pass
        first.query(f"SELECT pg_terminate_backend(pid, 60000) {others}")
        with pool.clone(blueprint("en")) as second:
            assert first.query("TABLE cowork.products") == second.query("TABLE cowork.products")
