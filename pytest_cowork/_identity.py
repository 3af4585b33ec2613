"""Which episode a test is, by its node id or its item."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

import pytest

from pytest_cowork._folders import CONFIG

if TYPE_CHECKING:
    from pytest_cowork._results.record import Record
    from pytest_cowork._task import Plan

_NODE_ID = (
    rf"(?P<file>(?:.*/)?{re.escape(CONFIG)}|\.?)::"
    r"(?P<task>[^:]+)\[(?P<lang>en|ru)-v(?P<variant>0|[1-9]\d*)-t(?P<trial>0|[1-9]\d*)\](?:@.*)?"
)
OUTCOME: pytest.StashKey[Record | None] = pytest.StashKey()


class Identity(NamedTuple):
    """What a node id says of its episode."""

    task: str
    lang: str
    variant: int
    trial: int

    @classmethod
    def of(cls, nodeid: str) -> Identity | None:
        if not (match := re.fullmatch(_NODE_ID, nodeid)):
            return None
        return cls(match["task"], match["lang"], int(match["variant"]), int(match["trial"]))

    @property
    def label(self) -> str:
        return f"{self.lang}-v{self.variant}-t{self.trial}"


def plan_of(node: object) -> Plan | None:
    """Which episode a test is. None for any other test."""
    parameters = getattr(getattr(node, "callspec", None), "params", {})
    plan: Plan | None = parameters.get("_cowork_plan")
    return plan
