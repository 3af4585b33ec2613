"""An upstream task's scene, from its preprocess to its evaluator's verdict."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from cowork_db import Change, ChangeLog
from cowork_servers._kit import Context
from cowork_servers._web import Network
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.findings import Finding, Judgement, Verdict
from pytest_cowork._task import Task
from pytest_cowork._upstream.copying import copy_into, require_whole
from pytest_cowork._upstream.prompts import render
from pytest_cowork._upstream.scripts import Scripts, scripts

_CHECK = "evaluation/main.py"
_NO_SENDER = ("PG Email User", "user@example.com")
# Upstream makes these before the preprocess runs, which may write in them.
_FOLDERS = {
    "arxiv_local": "arxiv_local_storage",
    "memory": "memory",
    "playwright_with_chunk": ".playwright_output",
}


@dataclass(frozen=True)
class ExitStatus(Verdict):
    """An evaluator says no more than yes or no, and what it prints."""

    output: str = ""

    @classmethod
    def of(cls, code: int, output: str) -> "ExitStatus":
        findings = (Finding("its exit status", "0", str(code)),) if code else ()
        score = 0.0 if code else 1.0
        return cls(score, ((_CHECK, Judgement(score, findings)),), output)

    def explain(self) -> str:
        return self.output or super().explain()


class UpstreamStage:
    """The preprocess has run, and what it left running still does."""

    def __init__(self, task: Task, context: Context, programs: Scripts, launched: datetime) -> None:
        self.launched = launched
        self._workspace, self._scripts = context.workspace.root, programs
        self.prompts = render(task, self._workspace, launched)
        if (given := task.path / "initial_workspace").is_dir():
            require_whole(copy_into(given, self._workspace))
        for server in _FOLDERS.keys() & task.servers:
            context.workspace.make_folder(_FOLDERS[server])
        context.sender = _sender(task)
        programs.preprocess()
        context.once(Network).site = programs.site
        self._log = ChangeLog(context.database)

    def changes(self) -> list[Change]:
        return self._log.read()

    def evaluate(self, workspace: Path | None = None) -> ExitStatus:
        """The verdict on the agent's files or another folder's. It may be asked again and again."""
        outcome = self._scripts.evaluate(workspace or self._workspace)
        assert outcome.exit_code is not None
        return ExitStatus.of(outcome.exit_code, outcome.output)


@contextmanager
def upstream_stage(
    task: Task, context: Context, launched: datetime | None = None
) -> Iterator[UpstreamStage]:
    """Set the scene for the servers of that context. `launched` is given to repeat an episode."""
    if launched:
        context.database.now = launched.astimezone(context.now.tzinfo)
    launched = context.now.replace(microsecond=0)
    with scripts(task, context.database, context.workspace.root, launched) as programs:
        yield UpstreamStage(task, context, programs, launched)


def _sender(task: Task) -> tuple[str | None, str]:
    if not (path := task.path / "email_config.json").is_file():
        return _NO_SENDER
    try:
        account = json.loads(path.read_bytes())
        name, address = account.get("name"), account.get("email")
    except (ValueError, AttributeError) as error:
        raise TaskError(f'{path.name} must hold {{"email": ..., "name": ...}}: {error}') from None
    return (str(name) if name else None, str(address)) if address else _NO_SENDER
