"""A page's snapshot, cut into spans that are shown one at a time."""

from bisect import bisect_right

from cowork_servers._browser.text import clipped
from cowork_servers._kit import ToolError

SPAN_CHARACTERS = 5000


class Spans:
    """Spans count from 0 and lines from 1. A line too long for a span becomes several."""

    def __init__(self, snapshot: str) -> None:
        self.lines = [
            clipped(line[at : at + SPAN_CHARACTERS], SPAN_CHARACTERS)
            for line in snapshot.split("\n")
            for at in range(0, len(line), SPAN_CHARACTERS)
        ] or ["(The page is empty.)"]
        self.current = 0
        self._starts, size = [0], 0
        for at, line in enumerate(self.lines):
            if size and size + len(line) > SPAN_CHARACTERS:
                self._starts.append(at)
                size = 0
            size += len(line) + 1
        self.last = len(self._starts) - 1

    def show(self, index: int) -> str:
        if not 0 <= index <= self.last:
            raise ToolError(f"There is no span {index}. They go from 0 to {self.last}.")
        self.current = index
        start, end = [*self._starts, len(self.lines)][index : index + 2]
        place = f"Span {index} of 0-{self.last}, lines {start + 1}-{end} of {len(self.lines)}:"
        return "\n".join([place, *self.lines[start:end]])

    def around(self, line: int, margin: int) -> str:
        if line > len(self.lines):
            raise ToolError(f"There is no line {line}. The last is {len(self.lines)}.")
        self.current = self.span_of(line)
        numbers = range(max(line - margin, 1), min(line + margin, len(self.lines)) + 1)
        shown = [f"{number}: {self.lines[number - 1]}" for number in numbers]
        return "\n".join([f"Line {line} is in span {self.current} of 0-{self.last}:", *shown])

    def span_of(self, line: int) -> int:
        return bisect_right(self._starts, line - 1) - 1
