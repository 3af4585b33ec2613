"""Show which tasks flipped between two saved runs, and whether chance could explain it."""

import argparse
import json
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="A", help="the earlier run, or a baseline")
    parser.add_argument("b", type=Path, metavar="B", help="the later run")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    from pytest_cowork._report.flips import as_text, flips
    from pytest_cowork._results.stored import StoredRun

    document = flips(StoredRun.open(options.a), StoredRun.open(options.b))
    print(json.dumps(document, indent=2) if options.json else "\n".join(as_text(document)))
    return 0
