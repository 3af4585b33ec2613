"""Where an upstream task's episode differs from one of ours."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from cowork_db import Change
from pytest_cowork._blame import blaming
from pytest_cowork._episode import Ending
from pytest_cowork._errors import Missing
from pytest_cowork._grading.findings import Finding, Judgement, Verdict
from pytest_cowork._prompts import Prompts
from pytest_cowork._runner import Run
from pytest_cowork._upstream import needs
from pytest_cowork._upstream.declared_servers import declared_servers
from pytest_cowork._upstream.stage import UpstreamStage, upstream_stage
from pytest_cowork._upstream.world import dumps_of


class NeedsDump(Missing):
    stop_reason = "no_dump"


class UpstreamRun(Run):
    _upstream: UpstreamStage

    @contextmanager
    def _staged(self) -> Iterator[Prompts]:
        task, parts, settings = self._plan.task, self._parts, self._settings
        assert task.checkout is not None
        if empty := not dumps_of(task.checkout, settings.dump):
            self._record.notice = needs.RUN_WITHOUT_DUMP if settings.without_dump else needs.NO_DUMP
        self._hooks.pytest_cowork_reset(database=parts.database, workspace=parts.workspace)
        recall = getattr(parts.agent, "_launched", lambda _: None)
        with upstream_stage(task, parts.toolbox._context, recall(self._plan)) as self._upstream:
            self._record.launch_time = self._upstream.launched.isoformat()
            if empty and not settings.without_dump:
                self._require_data()
            yield self._upstream.prompts

    def _require_data(self) -> None:
        if servers := needs.without_data(self._plan.task.servers, self._parts.database):
            raise NeedsDump(f"It needs the dump's data for {', '.join(servers)}.")

    def _let_agent_work(self, prompts: Prompts) -> Ending:
        with ExitStack() as stack:
            if self._settings.checkout_servers:
                task, toolbox = self._plan.task, self._parts.toolbox
                with blaming("server"):
                    stack.enter_context(declared_servers(task, toolbox, self._upstream._scripts))
            return super()._let_agent_work(prompts)

    def _changes(self) -> list[Change]:
        return self._upstream.changes()

    def _grade(self, ending: Ending) -> Verdict:
        if ending.stop_reason == "done":
            return self._upstream.evaluate()
        # Upstream evaluates only a run that came to its own end, and passes no other.
        finding = Finding("the run", "to come to its own end", ending.stop_reason)
        return Verdict(0.0, (("upstream's rule", Judgement(0.0, (finding,))),))
