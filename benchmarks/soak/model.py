"""The scripted model. It makes one call, gets every third number wrong, and mends nothing.

So a fault that the harness took for a tool's ordinary answer would turn a pass into a failure.
The exception is code that was killed, which it runs again, as the exit code invites it to.
"""

import json
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from benchmarks.soak.project import RECIPIENT
from tests.models.scripted import Request, Scripted
from tests.models.wire import Call, Reply

if TYPE_CHECKING:
    from benchmarks.soak.saboteur import Saboteur

_KILLED = 137


def is_right(number: int) -> bool:
    return number % 3 != 0


@dataclass(frozen=True)
class Turn:
    job: str
    number: int
    worker: int
    results: list[str]

    @classmethod
    def of(cls, request: Request) -> "Turn":
        [(job, number, worker)] = re.findall(r"JOB (\w+) (\d+) (\d+)", json.dumps(request.body))
        return cls(job, int(number), int(worker), request.results())

    @property
    def episode(self) -> tuple[str, int]:
        return self.job, self.number

    @property
    def code_was_killed(self) -> bool:
        return any(re.search(rf'"exit_code": ?{_KILLED}\b', each) for each in self.results[-1:])

    def reply(self, code_seconds: float = 0.05) -> Reply:
        if self.results and not self.code_was_killed:
            return Reply("Done.")
        text = str(self.number if is_right(self.number) else 7)
        code = f"import os, time; time.sleep({code_seconds})\n"
        code += f"os.write(os.open('note.txt', os.O_WRONLY | os.O_CREAT), b'{text}')"
        calls = {
            "file": Call("filesystem__write_file", {"path": "note.txt", "content": text}),
            "code": Call("python_execute", {"code": code, "timeout": 120}),
            "outside": Call("stamper__stamp", {"text": text}),
            "mail": Call("emails__send_email", {"to": RECIPIENT, "subject": "Hi", "body": text}),
        }
        return Reply(calls=[calls[self.job]])


class Model(Scripted):
    saboteur: "Saboteur | None" = None

    def answer(self, request: Request) -> object:
        turn = Turn.of(request)
        return (self.saboteur and self.saboteur.meet(turn)) or turn.reply()

    def handle_error(self, request: object, client_address: object) -> None:
        """A worker that is killed leaves half a request."""
