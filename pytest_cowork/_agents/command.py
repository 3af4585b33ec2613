"""`cmd:COMMAND`: any program as the agent. docs/agents.md has its contract."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cowork_db import Scratch
from cowork_servers._kit import ToolError, Workspace
from cowork_servers._sandbox import Finished, Output, Outside, SandboxBroken, Uncontained, run
from pytest_cowork._agents.gateway import over_http, relays
from pytest_cowork._agents.profiles import Table, environment
from pytest_cowork._episode import Ending, Episode
from pytest_cowork._errors import Fault, InfrastructureError, SetupError
from pytest_cowork._secrets import SECRET_NAME, Secrets, without_keys

OUTAGE = os.EX_TEMPFAIL

_ALWAYS_KEPT = ("HOME", "LANG", "LC_ALL", "LOGNAME", "USER", "SSL_CERT_FILE", "SSL_CERT_DIR")
# A shorter value is a setting, such as a model's name or "1", and hiding it would garble the reply.
_SHORTEST_SECRET = 16
_QUOTED = 2000


class CommandProfile(Table):
    command: str | list[str]
    env: list[str] = []  # noqa: RUF012 - pydantic copies it.
    """The variables, of the environment or .env, that the program is given."""


class CommandAgent:
    _untrusted = True

    def __init__(self, profile: CommandProfile, root: Path, start: Path) -> None:
        """The program runs in the workspace, so files named from `start` are made absolute."""
        if any("=" in name for name in profile.env):
            raise SetupError("The profile's `env` takes only names. Put their values in .env.")
        known = environment(root)
        if missing := [name for name in profile.env if name not in known]:
            raise SetupError(
                f"The agent's profile needs {', '.join(missing)}. Set it, or add it to .env."
            )
        self._root = root
        self._secrets = Secrets(known[n] for n in profile.env if _is_secret(n, known[n]))
        self._variables = {name: os.environ[name] for name in _ALWAYS_KEPT if name in os.environ}
        self._variables["PATH"] = f"{Path(sys.executable).parent}:{known.get('PATH', os.defpath)}"
        self._variables |= {name: known[name] for name in profile.env}
        words = split_command(profile.command)
        shown = without_keys(self._secrets.out_of(shlex.join(words)))
        self._description = {"command": shown, "env": profile.env}
        self._words = [_anchored(word, start) for word in words]
        program = self._words[0].replace("{project}", str(root))
        if not shutil.which(program, path=self._variables["PATH"]):
            raise SetupError(
                f"The agent's program {words[0]!r} is not on PATH, or not executable. A script "
                "needs its interpreter, as in cmd:'python agent.py'."
            )

    async def __call__(self, episode: Episode) -> str | None:
        output = Output()
        try:
            with Scratch() as scratch:
                try:
                    finished = await self._run(episode, scratch.path, output)
                finally:
                    self._keep(episode, output, Workspace(scratch.path))
        except (SandboxBroken, OSError) as error:
            raise Fault("sandbox", f"The agent's program could not be run. {error}") from error
        stdout, stderr = (self._text(stream) for stream in (output.stdout, output.stderr))
        said = f"The agent exited with {finished.exit_code}. {stderr.strip()[-_QUOTED:]}".strip()
        if finished.exit_code == OUTAGE:
            raise InfrastructureError(said)
        if finished.exit_code:
            episode._end(Ending("agent_crash", detail=said))
        return stdout.strip() or None

    async def _run(self, episode: Episode, folder: Path, output: Output) -> Finished:
        context = episode._toolbox._context
        places = {"mcp_config": folder / "mcp.json", "workspace": episode.workspace}
        places |= {"report": folder / "report.jsonl", "project": self._root}
        variables = self._variables | {f"COWORK_{k.upper()}": str(v) for k, v in places.items()}
        variables |= {"COWORK_TASK": episode.task, "COWORK_SYSTEM_PROMPT": episode.system_prompt}
        variables["COWORK_MAX_STEPS"] = str(episode._settings.max_steps)
        variables |= {"TMPDIR": str(folder), "TZ": str(episode.now.tzinfo)}
        command = self._words
        for name, value in (places | {"system_prompt": episode.system_prompt}).items():
            command = [word.replace(f"{{{name}}}", str(value)) for word in command]
        contained = Outside(episode.workspace, context.hidden, shared=[folder])
        async with over_http(relays(episode)) as configuration:
            places["mcp_config"].write_text(json.dumps(configuration, indent=2), encoding="utf-8")
            return await run(
                command,
                contained if context.contained else Uncontained(),
                cwd=episode.workspace,
                environment=variables,
                stdin=episode.prompt.encode(),
                timeout=None,
                output=output,
            )

    def _keep(self, episode: Episode, output: Output, folder: Workspace) -> None:
        """Save both streams and what the program reported, however it ended."""
        episode._files["stdout.txt"] = self._text(output.stdout).encode()
        episode._files["stderr.txt"] = self._text(output.stderr).encode()
        if not folder.exists("report.jsonl"):
            return
        try:
            lines = self._text(folder.read("report.jsonl")).split("\n")
        except ToolError as error:
            episode._add("note", topic="bad_report", detail=str(error))
            return
        for number, line in enumerate(lines, 1):
            try:
                fields: Mapping[str, Any] = json.loads(line) if line.strip() else {}
                episode.record(**fields)
            except (ValueError, TypeError, OverflowError, RecursionError) as error:
                episode._add("note", topic="bad_report", detail=f"Line {number}: {error}")

    def _text(self, printed: bytes | bytearray) -> str:
        text: str = self._secrets.out_of(printed.decode(errors="replace"))
        return text


def split_command(command: str | list[str]) -> list[str]:
    """Words as a shell would find them. No shell runs them."""
    try:
        words = shlex.split(command) if isinstance(command, str) else command
    except ValueError as error:
        raise SetupError(f"The command cannot be split into words: {error}.") from None
    if not words:
        raise SetupError("The command is empty. Name a program, as in cmd:'python agent.py'.")
    return words


def _anchored(word: str, start: Path) -> str:
    with suppress(OSError):
        if (start / word).is_file():
            return str(start / word)
    return word


def _is_secret(name: str, value: str) -> bool:
    return len(value) >= (6 if SECRET_NAME.search(name) else _SHORTEST_SECRET)
