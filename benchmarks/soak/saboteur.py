"""When each fault strikes, and whom.

First each is aimed at an episode that is waiting for the model, until it leaves its trace. Then
come the strays, which strike at any moment and at whatever is there. The seed fixes their order,
places, delays and signals; the machine's timing decides what they meet.
"""

import argparse
import random
import threading
import time
from collections import Counter
from collections.abc import Callable

from benchmarks.soak import disks, processes
from benchmarks.soak.faults import CODE_KILLED, FAULTS, Fault, Fill, Kill, Spoil
from benchmarks.soak.model import Turn, is_right
from benchmarks.soak.runs import Run

_PATIENCE_SECONDS = 60
_LONGEST_DELAY_SECONDS = 4


class Saboteur:
    def __init__(self, run: Run, options: argparse.Namespace) -> None:
        self._run = run
        self.faults = {
            name: fault
            for name, fault in FAULTS.items()
            if not isinstance(fault, Fill) or (run.home / fault.disk).is_mount()
        }
        self.strikes: Counter[str] = Counter()
        dice = random.Random(options.seed)
        self._strays = sorted(
            (dice.randrange(options.episodes * 9 // 10), dice.getrandbits(32), name)
            for name in self.faults
            for _ in range(options.strays)
        )
        self._met: set[tuple[str, int]] = set()
        self._aimed: dict[tuple[str, int], str] = {}
        """In this command, by episode."""
        self._spoiled: dict[tuple[str, int], list[object]] = {}
        self._threads: list[threading.Thread] = []
        self._over = threading.Event()
        self._lock = threading.RLock()

    def unproved(self) -> list[str]:
        traces = self._run.ledger.traces
        return [
            name
            for name, fault in self.faults.items()
            if not (self.strikes[name] and any(traces[each] for each in fault.traces))
        ]

    def begin(self) -> None:
        self._aimed.clear()
        self._spoiled.clear()
        self._over.clear()

    def end(self) -> None:
        """The command has ended. Strays that found no victim in it wait for the next."""
        with self._lock:
            self._over.set()
        while self._threads:
            self._threads.pop().join()

    def meet(self, turn: Turn) -> object:
        """Called for each request. Returns the endpoint's answer, if it is not the usual one."""
        with self._lock:
            if self._over.is_set():
                return None
            self._run.ledger.traces[CODE_KILLED] += turn.code_was_killed
            self._met.add(turn.episode)
            answer = self._aim(turn) if self.unproved() else self._let_strays_go(turn)
            spoiled = self._spoiled.get(turn.episode)
            return spoiled.pop() if spoiled else answer

    def _aim(self, turn: Turn) -> object:
        self._run.ledger.read()
        owed = self.unproved()
        if turn.results or not is_right(turn.number) or turn.episode in self._aimed:
            return None
        for name in owed:
            fault = self.faults[name]
            if fault.whole_run and name != owed[0]:
                break
            if name not in self._aimed.values() and fault.job in (None, turn.job):
                self._aimed[turn.episode] = name
                return self._strike_episode(name, fault, turn)
        return None

    def _strike_episode(self, name: str, fault: Fault, turn: Turn) -> object:
        match fault:
            case Spoil():
                self._spoil(name, turn, [fault.answers[0]] * Run.ATTEMPTS)
            case Fill():
                self._start(self._fill, name, fault, lambda: self._has_shown(name))
                self._wait(lambda: disks.is_full(self._run.home / fault.disk))
            case Kill(job="code"):
                self._start(self._kill_when_running, name, fault, turn.worker)
                return turn.reply(code_seconds=_PATIENCE_SECONDS)
            case Kill():
                among = processes.descendants(None if fault.whole_run else turn.worker)
                self._kill(name, processes.where(among, fault.victim), fault.signals[0])
        return None

    def _let_strays_go(self, turn: Turn) -> None:
        while self._strays and self._strays[0][0] <= len(self._met):
            _, seed, name = stray = self._strays.pop(0)
            if isinstance(fault := self.faults[name], Spoil):
                dice = random.Random(seed)
                self._spoil(
                    name, turn, dice.choices(fault.answers, k=dice.randint(1, Run.ATTEMPTS))
                )
            else:
                self._start(self._stray, stray)

    def _stray(self, stray: tuple[int, int, str]) -> None:
        _, seed, name = stray
        fault, dice = self.faults[name], random.Random(seed)
        if not self._over.wait(dice.uniform(0, _LONGEST_DELAY_SECONDS)):
            if isinstance(fault, Fill):
                deadline = time.monotonic() + dice.uniform(1, 3)
                self._fill(name, fault, lambda: time.monotonic() > deadline)
                return
            assert isinstance(fault, Kill)
            signal = dice.choice(fault.signals)
            while not self._over.wait(0.03):
                victims = processes.where(processes.descendants(), fault.victim)
                if victims and self._kill(name, [dice.choice(victims)], signal):
                    return
        self._strays.insert(0, stray)

    def _spoil(self, name: str, turn: Turn, answers: list[object]) -> None:
        self._spoiled[turn.episode] = answers
        self.strikes[name] += 1

    def _fill(self, name: str, fault: Fill, until: Callable[[], bool]) -> None:
        self.strikes[name] += 1
        deadline = time.monotonic() + _PATIENCE_SECONDS
        disks.keep_full(
            self._run.home / fault.disk,
            lambda: until() or self._over.is_set() or time.monotonic() > deadline,
        )

    def _kill_when_running(self, name: str, fault: Kill, worker: int) -> None:
        """The last of its victims: bwrap rather than the supervisor, the code rather than init."""

        def running() -> bool:
            code = processes.where(processes.descendants(worker), processes.is_code)
            return bool(processes.where(code, lambda each: each.name().startswith("python")))

        if self._wait(running):
            victims = processes.where(processes.descendants(worker), fault.victim)
            self._kill(name, victims[-1:], fault.signals[0])

    def _kill(self, name: str, victims: list[processes.Process], signal: int) -> bool:
        if struck := any([processes.hit(each, signal) for each in victims]):  # noqa: C419 - hits all.
            self.strikes[name] += 1
        return struck

    def _has_shown(self, name: str) -> bool:
        self._run.ledger.read()
        return name not in self.unproved()

    def _wait(self, condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (met := condition()) and time.monotonic() < deadline:
            if self._over.wait(0.02):
                break
        return met

    def _start(self, function: Callable[..., None], *arguments: object) -> None:
        self._threads.append(thread := threading.Thread(target=function, args=arguments))
        thread.start()
