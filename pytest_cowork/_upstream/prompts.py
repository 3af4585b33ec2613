"""An upstream task's prompts. Only upstream's own placeholders mean anything in them."""

import re
from datetime import datetime
from pathlib import Path

from pytest_cowork._prompts import WEEKDAYS, Prompts, read_prompt
from pytest_cowork._task import Task

_PLACEHOLDER = re.compile(r"!!<<<<\|\|\|\|(\w+)\|\|\|\|>>>>!!")
# Upstream's runners add a sentence to this effect, in English, to every system prompt.
_ALONE = "Do the whole task on your own. Nobody is at hand to confirm or to answer questions."


def render(task: Task, workspace: Path, launched: datetime) -> Prompts:
    values = {
        "workspace_dir": str(workspace),
        "workspace_dir_rela": ".",
        "current_working_dir": str(workspace),
        "time": f"{launched:%Y-%m-%d %H:%M:%S} {WEEKDAYS['en'][launched.weekday()]}",
    }

    def filled(path: Path) -> str:
        return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), read_prompt(path))

    own = task.path / "docs" / "agent_system_prompt.md"
    system = filled(own) if own.is_file() else f"Your files are in {workspace}."
    return Prompts(filled(task.path / "docs" / "task.md"), f"{system}\n{_ALONE}", {})
