"""The dates and figures in the firm's handbook, read from the knowledge base."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Self

from pytest_cowork._desk import Desk
from pytest_cowork._errors import TaskError

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_RATE_COLUMNS = ("partner", "counsel", "associate", "paralegal")


@dataclass(frozen=True)
class Handbook:
    counsel_from: date
    four_eyes_from: date
    half_travel_from: date
    rates: dict[date, dict[str, Decimal]]
    """By the first day on which they apply, and then by role."""
    unusual_days: frozenset[date]
    """Weekdays off, and weekend days worked."""

    @classmethod
    async def read(cls, desk: Desk) -> Self:
        async def page(en: str, ru: str) -> str:
            where = {"space_key": "HANDBOOK", "title": desk.text(en, ru)}
            return str((await desk.call("teamly", "get_page", **where))["body"])

        billing = (await page("Billing", "Счета")).splitlines()
        cards = [line for line in billing if line.startswith("|") and _DAY.search(line)]
        return cls(
            counsel_from=_only_day(await page("Who decides", "Кто решает")),
            four_eyes_from=_only_day(await page("Approving papers", "Утверждение документов")),
            half_travel_from=_only_day("\n".join(x for x in billing if "`travel`" in x)),
            rates=dict(map(_rate_card, cards)),
            unusual_days=frozenset(_days(await page("Working days", "Рабочие дни"))),
        )

    def add_working_days(self, day: date, n: int) -> date:
        step = timedelta(1 if n > 0 else -1)
        for _ in range(abs(n)):
            day += step
            while (day.weekday() < 5) == (day in self.unusual_days):
                day += step
        return day

    def value(self, role: str, day: date, category: str, hours: Decimal) -> Decimal:
        if category == "admin":
            return Decimal(0)
        if not (begun := [first for first in self.rates if first <= day]):
            raise TaskError(f"The handbook has no rates for {day}.")
        full = hours * self.rates[max(begun)][role]
        return full / 2 if category == "travel" and day >= self.half_travel_from else full


def _days(text: str) -> list[date]:
    return [*map(date.fromisoformat, _DAY.findall(text))]


def _only_day(text: str) -> date:
    if len(days := _days(text)) != 1:
        raise TaskError(f"This part of the handbook has {len(days)} dates, not 1: {text[:80]!r}")
    return days[0]


def _rate_card(row: str) -> tuple[date, dict[str, Decimal]]:
    first, *rates = (cell.strip() for cell in row.strip("| ").split("|"))
    return date.fromisoformat(first), dict(zip(_RATE_COLUMNS, map(Decimal, rates), strict=True))
