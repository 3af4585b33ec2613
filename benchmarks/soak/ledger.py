"""Every line that a run has ever saved, read with none of the product's code."""

import csv
import json
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any


class Ledger:
    def __init__(self, out: Path) -> None:
        self._out, self._results = out, out / "results.jsonl"
        self.verdicts: dict[str, dict[str, Any]] = {}
        """The first graded line of each episode, by its folder."""
        self.traces: Counter[str] = Counter()
        self.errors: list[str] = []
        """What each error said, which a pytest that is killed never prints."""
        self._replayed: set[str] = set()
        self._seen: set[bytes] = set()
        self._lock = threading.Lock()

    def size(self) -> int:
        return self._results.stat().st_size if self._results.exists() else 0

    def read(self) -> None:
        """Must follow every command, since the next replaces the lines of errors."""
        with self._lock:
            for text in self._lines():
                if text not in self._seen:
                    self._seen.add(text)
                    self._note(json.loads(text))

    def statuses(self) -> Counter[str]:
        return Counter(json.loads(text)["status"] for text in self._lines())

    def flaws(self, episodes: int) -> Iterator[str]:
        """Each episode must have been graded once, and have one line, one row and one folder."""
        yield from (f"{name} was played again after its verdict" for name in sorted(self._replayed))
        if len(self.verdicts) != episodes:
            yield f"{len(self.verdicts)} of {episodes} episodes were graded"
            return
        with (self._out / "summary.csv").open(encoding="utf-8") as summary:
            rows = [row["dir"] for row in csv.DictReader(summary)]
        for place, names in {
            "results.jsonl": [json.loads(text)["dir"] for text in self._lines()],
            "summary.csv": rows,
            "episodes/": [str(x.relative_to(self._out)) for x in self._out.glob("episodes/*/*")],
        }.items():
            if sorted(names) != sorted(self.verdicts):
                yield f"{place} does not have each episode once"
        if partial := json.loads((self._out / "run.json").read_bytes())["partial"]:
            yield f"the run is partial: {partial}"

    def against(self, clean: "Ledger") -> Iterator[str]:
        for name in sorted(self.verdicts.keys() & clean.verdicts.keys()):
            if (found := self._verdict(name)) != (expected := clean._verdict(name)):
                yield f"{name} has the verdict {found}, and in the clean run {expected}"

    def _verdict(self, name: str) -> list[object]:
        saved = json.loads((self._out / name / "eval_res.json").read_bytes())
        return [*(self.verdicts[name][x] for x in ("status", "score", "stop_reason")), saved]

    def _note(self, line: dict[str, Any]) -> None:
        if line["dir"] in self.verdicts:
            self._replayed.add(line["dir"])
        elif line["score"] is None:
            self.traces[line["stop_reason"]] += 1
            with suppress(FileNotFoundError):
                saved = json.loads((self._out / line["dir"] / "eval_res.json").read_bytes())
                self.errors.append(f"{line['dir']}: {saved['details']}")
        else:
            self.verdicts[line["dir"]] = line

    def _lines(self) -> list[bytes]:
        """But one that is cut short."""
        return self._results.read_bytes().split(b"\n")[:-1] if self._results.exists() else []
