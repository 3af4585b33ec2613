"""Check that this machine and project can run episodes, and say what to do if not."""

import argparse
import platform
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_cowork._cli.options import add_db
from pytest_cowork._cli.project import Project
from pytest_cowork._errors import Missing, SetupError

if TYPE_CHECKING:
    from pytest_cowork._toolbox import Toolbox


class _Unready(Exception):
    """Upstream tasks would be refused, which is no fault in a project that has none."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_db(parser)
    parser.add_argument("--agent", metavar="SPEC", help="default: the project's")


def run(options: argparse.Namespace) -> int:
    from cowork_db import DatabaseUnavailable

    project = Project.configured({"--cowork-db": options.db, "--agent": options.agent})
    checks: dict[str, Callable[[Project], str]] = {
        "versions": _versions,
        "database": _database,
        "sandbox": _sandbox,
        "browser": _browser,
        "desktop": _desktop,
        "upstream": _upstream,
        "agent": _agent,
        "tasks": _tasks,
    }
    healthy = True
    for name, check in checks.items():
        try:
            print(f"ok    {name:<10}{check(project)}", flush=True)
        except _Unready as error:
            print(f"skip  {name:<10}Only our own tasks can run.\n{error}", flush=True)
        except Missing as error:
            print(f"skip  {name:<10}Tasks that need it will be skipped.\n{error}", flush=True)
        except (SetupError, DatabaseUnavailable) as error:
            print(f"FAIL  {name:<10}{error}", flush=True)
            healthy = False
    return 0 if healthy else 1


def _versions(_: Project) -> str:
    packages = (f"{name} {version(name)}" for name in ("pytest-cowork", "pytest", "mcp"))
    return f"Python {platform.python_version()}, {', '.join(packages)}"


@contextmanager
def _toolbox(project: Project) -> Iterator["Toolbox"]:
    from cowork_db import Pool
    from cowork_world import blueprint
    from pytest_cowork._toolbox import Toolbox

    settings = project.settings
    with (
        Pool(settings.db) as pool,
        pool.clone(blueprint(settings.languages[0])) as database,
        tempfile.TemporaryDirectory() as workspace,
        Toolbox(database, Path(workspace), {}) as toolbox,
    ):
        yield toolbox


def _database(project: Project) -> str:
    """The whole way an agent's query goes: world, clone, MCP session and restricted role."""
    from cowork_db import cache_directory

    with _toolbox(project) as toolbox:
        release = toolbox._context.database.query("SHOW server_version")[0]["server_version"]
        if toolbox.call("clickhouse", "read_query", query="SELECT 1").is_error:
            raise SetupError(
                f"The SQL tool cannot log in: {[*toolbox._context.outages, ''][0]}. The server's "
                "pg_hba.conf must let new roles connect with a password."
            )
    backend = project.settings.recorded()["db"]
    return f"PostgreSQL {release} ({backend}), cache in {cache_directory()}"


def _browser(project: Project) -> str:
    from pytest_cowork._toolbox import BROWSER, require_programs

    require_programs(BROWSER)
    with _toolbox(project) as toolbox:
        if (started := toolbox.call(BROWSER, "browser_install")).is_error:
            why = str([*toolbox._context.outages, started.text][0]).partition("\n")[0]
            raise SetupError(f"Chromium does not start: {why}. Set COWORK_CHROMIUM to another.")
    return f"Chromium {started.json()['chromium']}"


def _desktop(project: Project) -> str:
    from pytest_cowork._toolbox import DESKTOP, require_programs

    require_programs(DESKTOP)
    with _toolbox(project) as toolbox:
        if toolbox.call(DESKTOP, "screenshot").is_error:
            raise SetupError(f"The display does not start: {[*toolbox._context.outages, ''][0]}")
    return "Xvfb and openbox start in the sandbox"


def _upstream(_: Project) -> str:
    from pytest_cowork._upstream.needs import lack

    if remedy := lack():
        raise _Unready(remedy)
    return "the tasks of Cowork Bench and Toolathlon-GYM can run"


def _sandbox(project: Project) -> str:
    from cowork_servers._sandbox import REMEDY, available

    if project.settings.sandbox == "none":
        return "turned off: an agent's code can read your files and the answers"
    if (backend := available()) is None:
        raise SetupError(f"Model and cmd: agents will be refused. {REMEDY}")
    return backend


def _agent(project: Project) -> str:
    from pytest_cowork._agents import resolve
    from pytest_cowork._agents.profiles import environment
    from pytest_cowork._secrets import without_keys

    settings = project.settings
    if not (agent := settings.agent or environment(settings.root).get("MODEL_NAME")):
        return "none is set; give --agent to check one"
    resolve(project.config)
    return f"{without_keys(agent)} is configured (it was not run)"


def _tasks(_: Project) -> str:
    if not Path("tasks").is_dir():
        return "there is no tasks/ here; `cowork init` copies the pack"
    project = Project.collect(["tasks"])
    if project.broken:
        raise SetupError("\n".join(f"{place}: {why}" for place, why in project.broken.items()))
    return f"{len(project.tasks)} in tasks/"
