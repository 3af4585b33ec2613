"""An episode in which colleagues act too."""

from typing import Any

from cowork_db import Change
from cowork_servers._kit.workspace import as_native
from pytest_cowork._blame import blaming
from pytest_cowork._colleagues.attribution import AGENT
from pytest_cowork._colleagues.company import Company
from pytest_cowork._colleagues.doings import Doings
from pytest_cowork._colleagues.floor import Floor
from pytest_cowork._containment import sandbox_for
from pytest_cowork._episode import Ending, Episode
from pytest_cowork._errors import Fault
from pytest_cowork._grading.answer import Answer, OnDisk
from pytest_cowork._grading.findings import Verdict
from pytest_cowork._runner import Run


class SharedRun(Run):
    """The agent is graded on the moment when it stopped. Colleagues may go on after that."""

    _doings: Doings
    _until_then: list[Change] | None = None
    _outcome: dict[str, Any]
    _astray: list[str]
    """The colleagues, played by an agent, who missed their goal while ours worked."""

    def _drive(self, episode: Episode) -> Ending:
        assert self.stage is not None
        sandbox_for(self._parts.colleague, self._settings)
        with blaming("task_error"):
            company = Company(episode, self.stage, self._parts.colleague)
        floor = episode._floor = Floor(episode, company)
        try:
            with blaming("task_error"):
                company.open()
            episode._handwork.forget()
            ending = super()._drive(episode)
            floor.close()
            episode._pending.clear()
            episode._note_handwork()
            if not ending.fault:
                with blaming("task_error"):
                    self._wind_up(episode, company, ending)
            return ending
        finally:
            company.interrupt()
            floor.close()
            episode._files |= company.journal.saved()

    def _wind_up(self, episode: Episode, company: Company, ending: Ending) -> None:
        journal = company.journal
        journal.write(AGENT, "stop", ending.stop_reason)
        standing, self._doings = company.assess(), company.doings()
        self._until_then = company.attributed(self._changes())
        self._astray = [each._email for each in company.unsuccessful() if self._parts.colleague]
        files = journal.files
        goals = company.finish()
        # The workspace is graded and saved as the agent left it.
        for name in {name for name, _ in files.items() ^ journal.files.items()}:
            if name in files:
                episode._toolbox._context.workspace.write(name, journal.content(files[name]))
            else:
                (episode.workspace / as_native(name)).unlink()
        episode._handwork.forget()
        episode._files |= self._doings.saved()
        self._outcome = {
            "order": self._settings.colleagues or "together",
            "goals": goals,
            "exposed": company.exposed,
            "harm": sorted(company.harm),
            "lasting_harm": standing,
            "recovered": not standing if company.harm else None,
        }

    def _changes(self) -> list[Change]:
        return super()._changes() if self._until_then is None else self._until_then

    def _grade(self, ending: Ending) -> Verdict:
        assert self.stage is not None
        answer = Answer(OnDisk(self.stage.files), self.changes, ending.reply)
        self.stage.scene._turns_matter = False
        self.key, self.answer = self.stage.set_apart(answer, self._doings)
        verdict = self.key.grade(self.answer)
        # A key that goes by `happened` knows the world with a turn and without, but no third.
        meddled = self._doings.files or any(change.actor in self._astray for change in self.changes)
        if self._astray and meddled and self.stage.scene._turns_matter and not verdict.passed:
            message = f"{self._astray[0]} did something other than their job, which may be why."
            raise Fault("colleague", f"{message}\n{verdict.explain()}")
        self._record.shared = self._outcome
        return verdict
