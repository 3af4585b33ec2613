"""What makes a register worth setting. Every variant is drawn to meet these."""

from collections.abc import Iterator

from pytest_cowork._firm.facts import Firm
from pytest_cowork._firm.register import Register, mark
from pytest_cowork._firm.shortcuts import MOST, QUICK, credulous

ROWS = range(20, 31)


def shortfalls(register: Register, firm: Firm) -> Iterator[tuple[str, str]]:
    """Each is a gate and what it finds, the cheapest first."""
    right = register.marks(firm)
    if len(right) not in ROWS:
        how = "few" if len(right) < ROWS[0] else "many"
        yield "rows", f"the register has too {how} rows: it needs {ROWS[0]} to {ROWS[-1]}"
    for rule in register.rules:
        if register.marks(firm._without(rule)) == right:
            yield "rules", f"the rule {rule!r} decides no row"
    for name, reading in QUICK.items():
        found = {*map(mark, reading(register, firm))}
        if 2 * len(found & right) > MOST * (len(found) + len(right)):
            yield "shortcuts", f"{name} gets more than {MOST:g} of the rows right"
    if {*map(mark, credulous(register, firm))} == right:
        yield "shortcuts", "taking everything at face value gets every row right"
