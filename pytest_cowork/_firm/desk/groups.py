"""The handbook's page "Company groups"."""

from collections.abc import Iterable
from dataclasses import dataclass

from cowork_world._firm.acts import Ref
from pytest_cowork._errors import TaskError
from pytest_cowork._firm.desk.talk import Statement


@dataclass
class Ownership:
    company: str
    owner: str | None = None
    changes: int = 0
    previous: str | None = None

    def _pass_to(self, owner: str | None) -> None:
        if owner != self.owner:
            self.previous, self.owner = self.owner, owner
            self.changes += 1


def ownerships(companies: Iterable[str], record: Iterable[Statement]) -> dict[str, Ownership]:
    found = {company: Ownership(company) for company in companies}
    for said in record:
        if said.act.item not in found:
            continue
        company = found[said.act.item]
        match said.act.kind, said.act.ref:
            case "acquire", Ref("company", of=owner):
                company._pass_to(owner)
            case "acquire", Ref("sibling", of=str(other)):
                company._pass_to(found[other].owner)
            case "acquire", Ref("previous"):
                company._pass_to(company.previous)
            case "stake", Ref(n=int(percent), of=owner) if percent > 50:
                company._pass_to(owner)
            case "spin_off", _:
                company._pass_to(None)
    return found


def chain_of(company: str, found: dict[str, Ownership]) -> list[str]:
    chain = [company]
    while owner := found[chain[-1]].owner:
        if owner in chain:
            raise TaskError(f"These companies own each other in a ring: {', '.join(chain)}.")
        chain.append(owner)
    return chain
