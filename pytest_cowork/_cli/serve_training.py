"""`cowork serve --ors`."""

import argparse
import importlib.util
import os
import signal
from pathlib import Path

import pytest

from pytest_cowork._cli.options import dump_of, listener_of, selection_of
from pytest_cowork._cli.project import default_tasks, find_task, run_pytest
from pytest_cowork._errors import SetupError
from pytest_cowork._results.directory import require_free


def serve_for_training(options: argparse.Namespace) -> int:
    if importlib.util.find_spec("ors") is None:
        raise SetupError("--ors needs an extra. Run: pip install 'pytest-cowork[ors]'")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The SDK reads this on import, and would otherwise print a line for every request.
    os.environ.setdefault("ORS_LOG_LEVEL", "ERROR")
    from pytest_cowork._ors.server import Offer, Service

    offer = Offer(
        train_variants=100 if options.train_variants is None else options.train_variants,
        partial_reward=options.reward == "partial",
        max_sessions=options.max_sessions or 16,
        idle_seconds=options.idle_timeout or 600,
        out=Path(options.out).expanduser().absolute() if options.out else None,
    )
    if offer.out:
        try:
            require_free(offer.out, may_hold_files=False)
        except pytest.UsageError:
            raise SetupError("--out must be a new or empty folder that can be written.") from None
    flags = {
        "--cowork-lang": options.lang,
        "--cowork-variants": options.test_variants,
        "--cowork-max-steps": options.max_steps,
        "--cowork-timeout": options.timeout,
        "--cowork-db": options.db,
        "--cowork-sandbox": options.sandbox,
    }
    paths = [given if Path(given).exists() else str(find_task(given)) for given in options.tasks]
    selection = [*(paths or [str(default_tasks())]), *selection_of(options)]
    with listener_of(options) as listener:
        service = Service(offer=offer, listener=listener)
        run_pytest(
            ["--collect-only", "--capture=no", *selection, *dump_of(options)], flags, service
        )
    return 0
