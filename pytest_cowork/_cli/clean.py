"""Remove cached worlds and firms, and whatever killed runs left behind.

Saved runs are never touched. On your own server, only databases and roles that we made are.
"""

import argparse

from pytest_cowork._cli.options import add_db
from pytest_cowork._cli.project import Project
from pytest_cowork._errors import SetupError


def configure(parser: argparse.ArgumentParser) -> None:
    add_db(parser)


def run(options: argparse.Namespace) -> int:
    from cowork_db import DatabaseUnavailable, clean
    from cowork_world._firm.store import forget_firms

    settings = Project.configured({"--cowork-db": options.db}).settings
    try:
        removed = [*clean(settings.db), *forget_firms()]
    except DatabaseUnavailable as error:
        raise SetupError(error) from error
    print("\n".join(f"Removed {what}" for what in removed) or "Nothing to remove.")
    return 0
