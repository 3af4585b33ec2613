"""Whether the agent is told all that is graded, and is not told the answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from cowork_db import Change
from cowork_servers._kit import to_json
from pytest_cowork._grading.check import Check, FileCheck
from pytest_cowork._grading.each import Each
from pytest_cowork._grading.key import Key
from pytest_cowork._grading.mail import Mail
from pytest_cowork._grading.online_sheets import OnlineSheet
from pytest_cowork._grading.pages import Page
from pytest_cowork._grading.plain import plain_text
from pytest_cowork._grading.posts import MESSAGES, Post
from pytest_cowork._grading.prose import Prose
from pytest_cowork._grading.reply import Reply
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import is_number, magnitude

_BLANK = r"<[^<>]{1,40}>"
_TEMPLATE = re.compile(rf"[`\"]([^`\"]*{_BLANK}[^`\"]*)[`\"]")


def given_texts(key: Key, planted: Sequence[Change]) -> dict[str, str]:
    """What the task itself puts before the agent, by where it is."""
    texts = {"the prompt": key.start.prompt}
    files = dict(key.start.files)
    for change in planted:
        row = change.after or {}
        if change.table == "email.attachments" and row.get("content"):
            files[f"the attachment {row['filename']}"] = bytes.fromhex(row["content"][2:])
        elif change.table == "web.pages" and change.kind == "insert" and row["content"]:
            files[f"{row['method']} :{row['port']}{row['path']}"] = bytes.fromhex(
                row["content"][2:]
            )
        elif change.table == "email.messages":
            texts[f"the mail {row.get('id')}"] = f"{row.get('subject')}\n{row.get('body_text')}"
        elif change.table == MESSAGES and row:
            texts[f"the post {row['ts']} in {row['channel_id']}"] = row["text"]
    return texts | {
        name: f"{name}\n{plain_text(name, data, key.start.now)}" for name, data in files.items()
    }


def unnamed(
    key: Key, given: Mapping[str, str], calls: Sequence[Mapping[str, Any]]
) -> Iterator[tuple[Check, str]]:
    """The graded names that an agent could not know. What the solution read, it can read."""
    told = squash("\n".join(given.values()))
    exchanges = [
        (squash(to_json(call["arguments"])), squash(result_text(call["content"]))) for call in calls
    ]

    def readable(name: str) -> bool:
        whole = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        if whole.search(told):
            return True
        # A tool that repeats what the solution gave it has told it nothing.
        for arguments, result in exchanges:
            if whole.search(arguments):
                return False
            if whole.search(result):
                return True
        return False

    def by_example(name: str) -> bool:
        """As `order_07.csv` is by "named like order_00.csv", or `Hi: Ann` by "`Hi: <name>`"."""
        numbered = re.sub(r"\d+", r"\\d+", re.escape(name))
        if re.search(rf"(?<!\w){numbered}(?!\w)", told) and "@" not in name:
            return True
        for template in _TEMPLATE.findall(told):
            fixed = re.split(_BLANK, template)
            match = any(map(str.strip, fixed)) and re.fullmatch(
                "(.+)".join(map(re.escape, fixed)), name
            )
            if match and all(map(readable, match.groups())):
                return True
        return False

    for check in key.checks:
        for name in dict.fromkeys(check._names()):
            plain = re.sub(r"^(re|fwd): ", "", squash(name))
            if not readable(plain) and not by_example(plain):
                yield check, name


def given_away(key: Key, given: Mapping[str, str]) -> Iterator[tuple[Check, str]]:
    """Checks whose whole answer stands in one place, and where. Picking among rows is work."""
    proses = {where: Prose(text) for where, text in given.items()}
    copyable = Each | FileCheck | Mail | OnlineSheet | Page | Post | Reply
    for check in (each for each in key.checks if isinstance(each, copyable)):
        table = getattr(check, "_table", None)
        values = [value for value in check._values() if value is not None][bool(table) :]
        telling = {magnitude(value) for value in values if is_number(value)}
        telling = {number for number in telling if _is_telling(number)}
        has_rows = table or isinstance(check, Each)
        for where, prose in proses.items():
            figures = {min(f.readings) for f in prose.figures if _is_telling(min(f.readings))}
            among_many = has_rows and where != "the prompt" and len(figures) > 1.5 * len(telling)
            if telling and not among_many and all(_holds(prose, value) for value in values):
                yield check, where


def _holds(prose: Prose, value: Any) -> bool:
    return prose.has(value) if is_number(value) else squash(str(value)) in prose.text


def _is_telling(number: Decimal) -> bool:
    """Whether a figure is too particular to stand somewhere by chance, as a count or year might."""
    digits = len(number.normalize().as_tuple().digits)
    return digits >= 3 and not (number == number.to_integral_value() and 1900 <= number <= 2100)


def result_text(content: Sequence[Mapping[str, Any]]) -> str:
    text = "\n".join(block.get("text", "") for block in content)
    return re.sub(r"\\[nt]", " ", text).replace('\\"', '"')
