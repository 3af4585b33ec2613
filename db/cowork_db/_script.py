"""Splitting a SQL file into statements as psql does, without holding the file in memory."""

import re
from collections.abc import Callable, Iterator
from io import BufferedReader
from typing import NamedTuple

_TOKEN = re.compile(
    rb"""--|/\*|[;\\'"]|(?<![\w$\x80-\xff])(?:[eE]'|\$(?:[A-Za-z_\x80-\xff][\w\x80-\xff]*)?\$)"""
)
_INSIDE = {
    b"'": re.compile(rb"(?:[^']++|'')*+"),
    b"E'": re.compile(rb"(?:[^'\\]++|''|\\.)*+", re.DOTALL),
    b'"': re.compile(rb'(?:[^"]++|"")*+'),
}
_COMMENT_EDGE = re.compile(rb"/\*|\*/")
_ROUTINE = re.compile(r"CREATE (OR REPLACE )?(FUNCTION|PROCEDURE) .*\bBEGIN ATOMIC\b")
# Nearly every line that --inserts writes, recognised in one step.
_ROW = re.compile(rb"""INSERT INTO (?:[^'";$/\\-]++|'[^'\\]*+'|"[^"]*+"|-(?!-))*+;\s*""")
_END_OF_ROWS = (b"\\.\n", b"\\.\r\n", b"\\.")


class ScriptError(Exception):
    """Something is wrong at one line of the file."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


class Statement(NamedTuple):
    line: int
    text: bytes
    outline: str
    """Its words in upper case, one space apart, with no comments and nothing between quotes."""


class Script:
    """`escapes` tells whether a backslash now escapes a quote in an ordinary string."""

    def __init__(self, stream: BufferedReader, escapes: Callable[[], bool]) -> None:
        self._stream, self._escapes = stream, escapes
        self._text = bytearray()
        self.line = 0
        """How many lines have been read."""
        self.open_dumps = 0
        """How many of pg_dump's opening comments still lack their closing one."""

    def __iter__(self) -> Iterator[Statement]:
        """Statements, and psql's own commands, whose outline starts with a backslash."""
        while self._text or self._read():
            if _ROW.fullmatch(self._text):
                yield Statement(self.line, self._take(len(self._text)), "INSERT INTO")
            elif blank := len(self._text) - len(self._text.lstrip()):
                self._take(blank)
            elif self._text.startswith(b"--"):
                comment = self._take(len(self._text)).rstrip()
                self.open_dumps += comment == b"-- PostgreSQL database dump"
                self.open_dumps -= comment == b"-- PostgreSQL database dump complete"
            elif self._text.startswith(b"/*"):
                self._take(self._after_comment(2))
            elif self._text.startswith(b"\\"):
                command = self._take(len(self._text)).strip()
                yield Statement(self.line, command, command.decode("latin-1").upper())
            else:
                yield self._statement()

    def rows(self) -> Iterator[bytes]:
        """The data that follows a COPY statement, in blocks of whole lines."""
        start = self.line
        while (first := self._stream.readline()) not in _END_OF_ROWS:
            if not first:
                raise ScriptError(start, "the file ends inside this COPY, so it was cut short")
            ahead = b"\n" + self._stream.peek()
            end = ahead.find(b"\n\\.")
            block = first + self._stream.read(end if end >= 0 else ahead.rfind(b"\n"))
            self.line += block.count(b"\n")
            yield block
        self.line += 1

    def _statement(self) -> Statement:
        line, at, words = self.line, 0, bytearray()
        while True:
            if not (found := _TOKEN.search(self._text, at)):
                words += self._text[at:]
                at = len(self._text)
                if self._read():
                    continue
                return Statement(line, self._take(at), _outline(words))
            token = bytes(found[0]).replace(b"e'", b"E'")
            words += self._text[at : found.start()]
            at = found.end()
            if token == b";" and _is_whole(outline := _outline(words)):
                return Statement(line, self._take(at), outline)
            at, stand_in = self._after(token, at)
            words += stand_in

    def _after(self, token: bytes, at: int) -> tuple[int, bytes]:
        """Where what `token` opens ends, and what stands for it in the outline."""
        if token == b";":
            return at, token
        if token == b"--":
            return len(self._text), b" "
        if token == b"/*":
            return self._after_comment(at), b" "
        if token == b"\\":
            raise ScriptError(self.line, "a psql command inside a statement is not supported")
        opened = self.line
        if token.startswith(b"$"):
            while (end := self._text.find(token, at)) < 0:
                at = self._continue(opened)
            return end + len(token), b"''"
        inside = _INSIDE[b"E'" if token == b"'" and self._escapes() else token]
        while (found := inside.match(self._text, at)) and found.end() == len(self._text):
            at = self._continue(opened)
        assert found
        return found.end() + 1, token[-1:] * 2

    def _after_comment(self, at: int) -> int:
        opened, depth = self.line, 1
        while depth:
            if found := _COMMENT_EDGE.search(self._text, at):
                at, depth = found.end(), depth + (1 if found[0] == b"/*" else -1)
            else:
                at = self._continue(opened)
        return at

    def _continue(self, opened: int) -> int:
        """Read a line that must exist. Returns where it starts."""
        at = len(self._text)
        if not self._read():
            raise ScriptError(opened, "the quote or comment that opens here is never closed")
        return at

    def _read(self) -> bool:
        line = self._stream.readline()
        self.line += bool(line)
        if b"\0" in line:
            raise ScriptError(self.line, "this is not SQL text: it holds a zero byte")
        self._text += line.removeprefix(b"\xef\xbb\xbf") if self.line == 1 else line
        return bool(line)

    def _take(self, length: int) -> bytes:
        taken = bytes(self._text[:length])
        del self._text[:length]
        return taken


def _outline(words: bytearray) -> str:
    return b" ".join(words.upper().split()).decode("latin-1")


def _is_whole(outline: str) -> bool:
    """A semicolon ends nothing within brackets, as in a rule, or within a BEGIN ATOMIC body."""
    if outline.count("(") > outline.count(")"):
        return False
    return not _ROUTINE.match(outline) or bool(re.search(r"(;|\bATOMIC) ?END$", outline))
