"""A register of writes, which earns credit by row as a table does."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from cowork_db import Database
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import Check
from pytest_cowork._grading.events import EVENTS, Event
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Absence, Finding, Judgement
from pytest_cowork._grading.mail import Mail, sent_mail
from pytest_cowork._grading.posts import Post, describe_post, posts
from pytest_cowork._grading.standing import row_of
from pytest_cowork._grading.values import Value, show


class Each(Check):
    """Exactly these mails, events or posts were made.

    Its credit is F1: those that are wholly right, against those wanted and those made.
    """

    def __init__(self, checks: Iterable[Mail] | Iterable[Event] | Iterable[Post]) -> None:
        self._rows: list[Check] = list(checks) if isinstance(checks, Iterable) else []
        if {type(row) for row in self._rows} not in ({Mail}, {Event}, {Post}):
            raise TaskError("Each takes a list of one or more checks: all Mail, Event or Post.")
        self._name = f"Each {type(self._rows[0]).__name__}"

    def _survey(self, database: Database) -> None:
        for row in self._rows:
            row._survey(database)

    def _values(self) -> list[Value]:
        return [value for row in self._rows for value in row._values()]

    def _names(self) -> list[str]:
        return [name for row in self._rows for name in row._names()]

    @classmethod
    def _judge_all(cls, checks: Sequence[Check], evidence: Evidence) -> list[Judgement]:
        """Takes checks of any class, since a row and a lone check must not claim the same write."""
        parts = [check._rows if isinstance(check, Each) else [check] for check in checks]
        judged = iter(_by_class([part for each in parts for part in each], evidence))
        results: list[Judgement] = []
        strays: dict[int, Finding] = {}
        for check, own in zip(checks, parts, strict=True):
            judgements = list(islice(judged, len(own)))
            if isinstance(check, Each):
                strays |= (extra := check._strays(evidence))
                judgements = [check._total(judgements, list(extra.values()))]
            results += judgements
        # They have cost their credit, as a table's extra rows do, and are not counted again.
        evidence._accepted |= strays.keys()
        return results

    def _total(self, judgements: Sequence[Judgement], strays: Sequence[Finding]) -> Judgement:
        right = sum(not judgement.findings for judgement in judgements)
        made = sum(not isinstance(judgement, Absence) for judgement in judgements) + len(strays)
        findings = [
            replace(finding, where=f"{row._name}: {finding.where}")
            for row, judgement in zip(self._rows, judgements, strict=True)
            for finding in judgement.findings
        ]
        return Judgement(2 * right / (len(self._rows) + made), (*findings, *strays))

    def _strays(self, evidence: Evidence) -> dict[int, Finding]:
        """The writes of this kind that no check has claimed, by what would accept them."""
        if isinstance(self._rows[0], Mail):
            made = {
                id(mail.row): Finding("sent mail", "no other", str(mail))
                for mail in sent_mail(evidence._log)
                if not mail.is_among(evidence._start.colleagues)
            }
        elif isinstance(self._rows[0], Post):
            made = {
                id(post): Finding("chat", "no other", describe_post(row_of(post)))
                for post in posts(evidence.changes)
            }
        else:
            kinds = {"update" if getattr(row, "_id", None) else "insert" for row in self._rows}
            made = {
                id(c): Finding("calendar", "no other", f"the event {show(row_of(c)['summary'])}")
                for c in evidence.changes
                if c.table == EVENTS and c.kind in {"insert", *kinds}
            }
        return {key: finding for key, finding in made.items() if key not in evidence._accepted}


def _by_class(checks: Sequence[Check], evidence: Evidence) -> list[Judgement]:
    results: dict[int, Judgement] = {}
    for kind in dict.fromkeys(type(check) for check in checks):
        places = [at for at, check in enumerate(checks) if type(check) is kind]
        judgements = kind._judge_all([checks[at] for at in places], evidence)
        results.update(zip(places, judgements, strict=True))
    return [results[at] for at in sorted(results)]
