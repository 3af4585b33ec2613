"""A checkout's configs/mcp_servers/*.yaml, as programs that need no network to start."""

import os
import shutil
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from pytest_cowork._errors import SetupError

_FOLDER = Path("configs", "mcp_servers")
_OR_OURS = "Or leave out --cowork-checkout-servers."


class _Parameters(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    command: str
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: str = "${agent_workspace}"


@dataclass(frozen=True)
class Program:
    command: list[str]
    variables: dict[str, str]
    cwd: Path
    homes: frozenset[Path]
    """The folders of local_servers/ that its code is in."""
    runtime: frozenset[Path]
    """The prefixes where its interpreter is installed."""


class _Unusable(Exception):
    """The rest of a sentence that begins with the server's name."""


def program(checkout: Path, name: str, workspace: Path, task_dir: Path) -> Program:
    """Raises `SetupError` for a server that is not declared, built or installed."""
    servers = checkout / "local_servers"
    places = {"local_servers_paths": servers, "agent_workspace": workspace, "task_dir": task_dir}

    def filled(text: str) -> str:
        for variable, path in places.items():
            text = text.replace(f"${{{variable}}}", str(path))
        return text

    try:
        declared = _parameters(checkout, name)
        command, cwd = list(map(filled, [declared.command, *declared.args])), filled(declared.cwd)
        variables = {key: filled(value) for key, value in declared.env.items()}
        folder = workspace / cwd
        if command[0] == "uv":
            command, folder = _without_uv(command[1:], folder)
        homes = _built(command, servers)
        found = _installed(command[0])
    except _Unusable as error:
        raise SetupError(f"The server {name} {error} {_OR_OURS}") from None
    return Program([str(found), *command[1:]], variables, folder, homes, _runtime(found))


def _parameters(checkout: Path, name: str) -> _Parameters:
    if name not in (known := _declared(checkout)):
        raise _Unusable(f"is not declared in {checkout / _FOLDER}. Add a file for it there.")
    path, parameters = known[name]
    try:
        return _Parameters.model_validate(parameters)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, ("params", *fault["loc"])))
        raise _Unusable(f"is declared wrongly in {path}. {place}: {fault['msg']}.") from None


@cache
def _declared(checkout: Path) -> dict[str, tuple[Path, object]]:
    try:
        import yaml
    except ImportError:
        raise _Unusable("needs an extra. Run: pip install 'pytest-cowork[upstream]'.") from None
    found = {}
    for path in sorted((checkout / _FOLDER).glob("*.yaml")):
        try:
            document = yaml.safe_load(path.read_bytes())
        except (OSError, yaml.YAMLError) as error:
            raise SetupError(f"{path} cannot be read: {error}") from None
        if isinstance(document, dict):
            found[str(document.get("name", path.stem))] = path, document.get("params")
    return found


def _without_uv(words: list[str], cwd: Path) -> tuple[list[str], Path]:
    """What `uv run` would start in a project that is synced already, and where."""
    options, running = {}, False
    while len(words) > 1:
        if words[0] in ("--directory", "--project"):
            options[words[0]], words = words[1], words[2:]
        elif words[0] == "run" and not running:
            running, words = True, words[1:]
        else:
            break
    if not (running and words) or words[0].startswith("-"):
        raise _Unusable("may use uv only as `uv run`, with --directory or --project. Change that.")
    cwd /= options.get("--directory", "")
    project = cwd / options.get("--project", "")
    if words[0].endswith(".py"):
        project = project if options else (cwd / words[0]).parent
        words = ["python", *words]
    return [str(project / ".venv" / "bin" / words[0]), *words[1:]], cwd


def _built(command: list[str], servers: Path) -> frozenset[Path]:
    homes = set()
    for path in map(Path, command[:2]):
        if servers not in path.parents:
            continue
        homes.add(folder := servers / path.relative_to(servers).parts[0])
        if not folder.is_dir():
            raise _Unusable(f"is not in the checkout: there is no {folder}.")
        is_node = command[0] == "node" and (folder / "package.json").is_file()
        for needed in (path, folder / "node_modules") if is_node else (path,):
            if not needed.exists():
                build = "npm install && npm run build --if-present" if is_node else "uv sync"
                raise _Unusable(f"is not built: there is no {needed}. Run `{build}` in {folder}.")
    return frozenset(homes)


def _installed(name: str) -> Path:
    """`python` is the one that runs pytest, as for a `cmd:` agent."""
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    if found is None:
        raise _Unusable(f"needs {name}, which is not installed. Install it.")
    return Path(found)


def _runtime(executable: Path) -> frozenset[Path]:
    """A script of a virtual environment runs on the Python beside it, which is a link."""
    in_venv = (executable.parent.parent / "pyvenv.cfg").is_file()
    steps = [executable.with_name("python") if in_venv else executable]
    while steps[-1].is_symlink() and steps[-1].exists():
        steps.append(Path(os.path.normpath(steps[-1].parent / steps[-1].readlink())))
    return frozenset(step.parent.parent for step in (*steps, steps[-1].resolve()))
