import os


def prepare(scene):
    scene.values["count"] = int(os.environ["BENCH_ROWS"]) * 10**scene.variant
