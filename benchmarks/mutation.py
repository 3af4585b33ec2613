"""Mutation test of the grading package: does tests/grading notice each small change to the code?

    uv run --no-sync --with mutmut==3.10.0 python benchmarks/mutation.py [--sample N]

mutmut makes the mutants. They are run here, because its own runner would start pytest and
PostgreSQL anew for each. The tests run once for real, which shows the lines that each reaches and
records what the database and the tools answered. Each mutant then gets a fork that replays the
tests of its line, up to the first failure. No file is changed.
"""

import argparse
import ast
import contextlib
import difflib
import gc
import importlib
import inspect
import os
import pickle
import random
import shutil
import signal
import sys
import tempfile
import textwrap
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import coverage
import hypothesis
import libcst
import pytest
from _pytest.runner import runtestprotocol
from mutmut.mutation.file_mutation import create_mutations

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "pytest_cowork/_grading"
# A string that is given to one of these is the wording of a message.
MESSAGES = {"Finding", "TaskError", "ToolError", "Fault", "PassesIdle"}
CPU_SECONDS = 15
OUTCOMES = {0: "survived", 1: "killed", -signal.SIGPROF: "timed out"}


@dataclass
class Mutant:
    path: Path
    name: tuple[str, ...]
    lines: range
    function_lines: range
    function: libcst.FunctionDef
    original: libcst.CSTNode
    mutated: libcst.CSTNode

    def source(self):
        return code(self.function.deep_replace(self.original, self.mutated))

    def apply(self):
        """Change the function in place, so that every module that has imported it is affected."""
        module = target = importlib.import_module(f"pytest_cowork._grading.{self.path.stem}")
        for name in self.name:
            target = vars(target)[name]
        exec(f"class Holder:\n{textwrap.indent(self.source(), '    ')}", scope := {**vars(module)})
        new = inspect.unwrap(vars(scope["Holder"])[self.name[-1]])
        for part in ("__code__", "__defaults__", "__kwdefaults__"):
            setattr(inspect.unwrap(target), part, getattr(new, part))

    def __str__(self):
        diff = difflib.ndiff(code(self.function).splitlines(), self.source().splitlines())
        changed = " ".join(line[1:].strip() for line in diff if line[0] == "+")
        return f"{self.path.name}:{self.lines[0]} {changed}"


def code(node):
    return libcst.Module([]).code_for_node(node)


def mutants(path):
    tree = ast.parse(source := path.read_text())
    functions = {(n.name,): n for n in tree.body if isinstance(n, ast.FunctionDef)}
    for owner in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        functions |= {(owner.name, n.name): n for n in owner.body if isinstance(n, ast.FunctionDef)}
    spans = {name: range(node.lineno, node.end_lineno + 1) for name, node in functions.items()}
    wording = {
        (argument.lineno, argument.value)
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in MESSAGES
        for argument in call.args
        if isinstance(argument, ast.Constant)
    }
    for each in create_mutations(str(path), source)[1]:
        function, old, new = (
            each.contained_by_top_level_function,
            each.original_node,
            each.mutated_node,
        )
        lines = range(each.source_span.start_line, each.source_span.end_line + 1)
        if isinstance(old, libcst.SimpleString) and (
            old.value.lower() == new.value.lower() or (lines[0], old.evaluated_value) in wording
        ):
            continue
        if isinstance(function, libcst.FunctionDef):
            name = next(name for name, span in spans.items() if lines[0] in span)
            yield Mutant(path, name, lines, spans[name], function, old, new)


class Recorder:
    """Stands in for the database or the toolbox, and keeps its answers and the files after each."""

    # The change log's cache of tables starts empty, so that a replay asks the same questions.
    _watched = None

    def __init__(self, real, tape, workspace):
        self._real, self._tape, self._workspace = real, tape, workspace

    def __getattr__(self, name):
        found = getattr(self._real, name)
        if not callable(found):
            return self._keep(name, found)
        return lambda *args, **options: self._keep(name, found(*args, **options))

    def connect(self):
        return self._real.connect()

    def _keep(self, name, answer):
        paths = self._workspace.rglob("*") if name == "call" else ()
        files = {p.relative_to(self._workspace): p.read_bytes() for p in paths if p.is_file()}
        self._tape.append(pickle.dumps((answer, files)))
        return answer


class Player:
    _watched = None

    def __init__(self, tape, workspace):
        self._tape, self._workspace = iter(tape), workspace

    def _next(self, *_, **__):
        answer, files = pickle.loads(next(self._tape))
        for name, content in files.items():
            (self._workspace / name).parent.mkdir(parents=True, exist_ok=True)
            (self._workspace / name).write_bytes(content)
        return answer

    def connect(self):
        """Tests only set the scene through a connection, and the tape has what came of that."""
        return contextlib.nullcontext(SimpleNamespace(execute=lambda *_: None))

    query = call = _next
    now = property(_next)


class Run:
    """The pytest plugin that takes over once the tests are collected."""

    def __init__(self, mutants, scratch):
        self.mutants, self.scratch = mutants, scratch
        self.tapes, self.replaying, self.killers = {}, False, Counter()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        def desk(request):
            make, workspace = inspect.unwrap(real), request.getfixturevalue("cowork_workspace")
            tape = self.tapes.setdefault(request.node.nodeid, [])
            if self.replaying:
                return make(player := Player(tape, workspace), workspace, player)
            database, tools = (
                Recorder(request.getfixturevalue(name), tape, workspace)
                for name in ("cowork_database", "cowork_mcp")
            )
            return make(database, workspace, tools)

        users = [item for item in items if "desk" in item.fixturenames]
        [definition] = users[0]._fixtureinfo.name2fixturedefs["desk"]
        real, definition.func, definition.argnames = definition.func, desk, ("request",)
        for item in users:
            item.fixturenames[:] = [n for n in item.fixturenames if "cowork_" not in n]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if self.replaying and call.excinfo:
            (self.scratch / "killer").write_text(item.nodeid)
            (self.scratch / "cause").write_text(call.excinfo.exconly())
            os._exit(1)

    def pytest_runtestloop(self, session):
        items = {item.nodeid: item for item in session.items}
        if self.fork(self.record, session.items):
            pytest.exit("The tests fail without a mutant.", 1)
        self.tapes, reached, seconds, modules = pickle.loads((self.scratch / "record").read_bytes())
        for name in modules:
            importlib.import_module(name)
        gc.freeze()
        if self.fork(self.replay, session.items):
            test, cause = ((self.scratch / name).read_text() for name in ("killer", "cause"))
            pytest.exit(f"{test} fails when replayed: {cause}", 1)
        counts = Counter()
        for number, mutant in self.mutants.items():
            by_line = reached[mutant.path]
            tests = {test for line in mutant.lines for test in by_line.get(line, ())} or {
                test for line in mutant.function_lines for test in by_line.get(line, ())
            }
            order = sorted(tests, key=lambda t: (-self.killers[mutant.name, t], seconds[t], t))
            status = self.fork(self.replay, [items[test] for test in order], mutant)
            counts[outcome := OUTCOMES.get(status, "crashed")] += 1
            if outcome == "killed":
                self.killers[mutant.name, (self.scratch / "killer").read_text()] += 1
            else:
                print(f"{number} {outcome} {mutant}", flush=True)
        print(f"{counts.total()} mutants: {dict(counts)}")
        return True

    def fork(self, function, *arguments):
        """The exit status of the function, run in a process of its own."""
        sys.stdout.flush()
        if not (child := os.fork()):
            try:
                os._exit(function(*arguments))
            finally:
                sys.excepthook(*sys.exc_info())
                os._exit(2)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        shutil.rmtree(self.scratch / "tmp", ignore_errors=True)
        return status

    def record(self, items):
        from pytest_cowork._grading import evidence, formulas

        tracer, seconds = coverage.Coverage(None, include=[f"{PACKAGE}/*"]), {}
        with tracer.collect():
            for item, following in zip(items, [*items[1:], None], strict=True):
                evidence._parsed.cache_clear()
                formulas._engine_lacks.cache_clear()
                tracer.switch_context(item.nodeid)
                start = time.process_time()
                for report in runtestprotocol(item, log=False, nextitem=following):
                    if report.failed:
                        print(item.nodeid, report.longreprtext, flush=True)
                        return 1
                seconds[item.nodeid] = time.process_time() - start
        reached = {p: tracer.get_data().contexts_by_lineno(str(p)) for p in PACKAGE.glob("*.py")}
        libraries = ("cowork_", "pytest_cowork", "openpyxl", "docx", "pptx", "pdf", "hypothesis")
        modules = [name for name in sys.modules if name.startswith(libraries)]
        (self.scratch / "record").write_bytes(pickle.dumps((self.tapes, reached, seconds, modules)))
        return 0

    def replay(self, items, mutant=None):
        self.replaying = True
        if mutant:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            mutant.apply()
        for item, following in zip(items, [*items[1:], None], strict=False):
            runtestprotocol(item, log=False, nextitem=following)
        return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("modules", nargs="*", help="such as prose; by default all")
    parser.add_argument("--sample", type=int, help="run only this many mutants, picked with seed 0")
    parser.add_argument("--only", type=int, nargs="+", help="run only the mutants of these numbers")
    options = parser.parse_args()
    paths = [PACKAGE / f"{name}.py" for name in options.modules] or sorted(PACKAGE.glob("*.py"))
    # mutmut refuses to work without a configuration unless it sees a folder named src.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("src").mkdir()
        chosen = [mutant for path in paths for mutant in mutants(path)]
    print(f"{len(chosen)} mutants made")
    random.Random(0).shuffle(chosen)
    numbered = dict(enumerate(chosen[: options.sample], 1))
    chosen = {number: numbered[number] for number in options.only or numbered}
    # A failing example kills a mutant as it is, without being made smaller.
    hypothesis.settings.register_profile("mutation", phases=["explicit", "generate"])
    hypothesis.settings.load_profile("mutation")
    with tempfile.TemporaryDirectory() as scratch:
        arguments = [f"{ROOT}/tests/grading", "-qs", f"--basetemp={scratch}/tmp", "--assert=plain"]
        return pytest.main(arguments, plugins=[Run(chosen, Path(scratch))])


if __name__ == "__main__":
    sys.exit(main())
