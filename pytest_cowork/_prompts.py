"""A task's prompts, with the scene's values filled in."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pytest_cowork._errors import TaskError
from pytest_cowork._scene import Scene
from pytest_cowork._task import Task

# The second form is that of Cowork Bench and Toolathlon-GYM.
_PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}|!!<<<<\|\|\|\|(\w+)\|\|\|\|>>>>!!")
WEEKDAYS = {
    "en": ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    "ru": ("понедельник", "вторник", "среда", "четверг", "пятница", "суббота", "воскресенье"),
}
_SYSTEM = {
    "en": """\
You are an office assistant. You work for {{owner_name}} ({{owner}}), whose mailbox and calendar \
you use. It is {{weekday}}, {{time}}, in the time zone {{timezone}}; every time is in that zone \
unless it says otherwise. Your files are in {{workspace_dir}}, where relative paths start.

Do the whole job with the tools you have, and change nothing that it does not call for. {company} \
When you have finished, reply with a short account of the result.""",
    "ru": """\
Вы — офисный помощник. Ваш пользователь — {{owner_name}} ({{owner}}); вы работаете с почтой и \
календарём этого сотрудника. Сейчас {{weekday}}, {{time}}, часовой пояс {{timezone}}; любое время \
указано в нём, если не сказано иное. Ваши файлы лежат в папке {{workspace_dir}}, от неё же \
отсчитываются относительные пути.

Выполните задание целиком с помощью доступных инструментов и не меняйте ничего сверх него. \
{company} Закончив, коротко сообщите результат.""",
}
# What stands for {company}, without colleagues and with them.
_COMPANY = {
    "en": (
        "Nobody is at hand to answer questions.",
        "Colleagues may be using the same systems: when one does something, a notice follows a "
        "tool's result. Their work must survive yours. You may mail a colleague who is at work on "
        "the same matter, and some will answer.",
    ),
    "ru": (
        "Задавать вопросы некому.",
        "В тех же системах могут работать коллеги: когда кто-то из них что-то делает, за "
        "результатом инструмента следует уведомление. Их работа не должна пострадать от вашей. "
        "Коллеге, который занят тем же делом, можно написать; некоторые отвечают.",
    ),
}


@dataclass(frozen=True)
class Prompts:
    task: str
    system: str
    values: dict[str, Any]
    """Those of the scene's values that the prompts show, and no others."""


def render(task: Task, scene: Scene) -> Prompts:
    always = {
        "workspace_dir": scene.workspace,
        "workspace_dir_rela": ".",
        "current_working_dir": scene.workspace,
        "time": scene.now,
        "today": scene.today,
        "weekday": WEEKDAYS[scene.lang][scene.today.weekday()],
        "timezone": scene.now.tzinfo,
        "owner": scene.owner,
        "owner_name": scene.owner_name,
    }
    available, used = always | scene.values, {}

    def fill(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        if name not in available:
            raise TaskError(f"The prompt has {match[0]}. Set scene.values[{name!r}] in prepare().")
        used[name] = available[name]
        return _spelled(available[name])

    own = [task.document("agent_system_prompt", lang) for lang in (scene.lang, "en")]
    usual = _SYSTEM[scene.lang].replace("{company}", _COMPANY[scene.lang][task.has_colleagues])
    system = next((read_prompt(path) for path in own if path.is_file()), usual)
    prompt = read_prompt(task.document("task", scene.lang))
    if not prompt:
        raise TaskError(f"docs/{task.document('task', scene.lang).name} is empty.")
    return Prompts(_PLACEHOLDER.sub(fill, prompt), _PLACEHOLDER.sub(fill, system), used)


def read_prompt(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig").strip()
    except UnicodeDecodeError:
        raise TaskError(f"docs/{path.name} is not UTF-8 text. Save it as UTF-8.") from None


def _spelled(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_spelled, value))
    return str(value)
