"""The sections of a paper, from its LaTeX commands, its Markdown headings or a stored list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

_COMMENT = re.compile(r"\\.|%.*")
_COMMAND = re.compile(r"\\((?:sub){0,2})section\*?\s*(?:\[[^\]]*\])?\s*\{")
_END = re.compile(r"\\begin\{thebibliography\}|\\bibliography\{|\\end\{document\}")
_HEADING = re.compile(r"^(#{1,6}) +(.+)", re.MULTILINE)
_BRACE = re.compile(r"\\.|[{}]")


@dataclass(frozen=True)
class Section:
    path: str
    """Its place among the sections, such as 3.1."""
    title: str
    text: str
    """With its heading and its subsections."""


@dataclass(frozen=True)
class _Heading:
    start: int
    level: int
    title: str


def stored_sections(stored: Any) -> list[Section]:
    """Those of a list of {"title", "content"}, or of an object of titles and texts."""
    if isinstance(stored, dict):
        stored = [{"title": title, "content": text} for title, text in stored.items()]
    entries = [e for e in stored if isinstance(e, dict)] if isinstance(stored, list) else []
    return [
        Section(str(number), str(entry.get("title", "")), str(entry["content"]))
        for number, entry in enumerate((each for each in entries if each.get("content")), 1)
    ]


def sections_in(source: str) -> list[Section]:
    """A command that is commented out begins no section."""
    live = _COMMENT.sub(
        lambda found: found[0] if found[0][0] != "%" else " " * len(found[0]), source
    )
    headings = list(_commands(live)) or [
        _Heading(found.start(), len(found[1]), found[2].strip())
        for found in _HEADING.finditer(source)
    ]
    last = _END.search(live, headings[-1].start) if headings else None
    headings.append(_Heading(last.start() if last else len(source), -1, ""))
    sections = []
    for place, (heading, path) in enumerate(zip(headings[:-1], _paths(headings), strict=False), 1):
        end = next(later for later in headings[place:] if later.level <= heading.level)
        sections.append(Section(path, heading.title, source[heading.start : end.start].strip()))
    return sections


def _commands(source: str) -> Iterator[_Heading]:
    for command in _COMMAND.finditer(source):
        depth = 1
        for mark in _BRACE.finditer(source, command.end()):
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            if not depth:
                title = " ".join(source[command.end() : mark.start()].split())
                yield _Heading(command.start(), len(command[1]), title)
                break


def _paths(headings: list[_Heading]) -> Iterator[str]:
    """Each heading is numbered within the nearest one above it of a higher level."""
    open_: list[tuple[int, int]] = []
    for heading in headings:
        number = 1
        while open_ and open_[-1][0] >= heading.level:
            number = open_.pop()[1] + 1
        open_.append((heading.level, number))
        yield ".".join(str(each) for _, each in open_)
