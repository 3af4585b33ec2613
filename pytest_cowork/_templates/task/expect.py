"""The key. It is worked out before the agent starts, and no figure in it is typed in."""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from pytest_cowork import DataFile, Mail, Scene


def expect(scene: Scene) -> list[object]:
    amounts: dict[str, Decimal] = defaultdict(Decimal)
    for ride in scene.values["rides"]:
        if ride["Purpose"] == "business":
            amounts[ride["Project"]] += ride["Fare"]
    rows: list[dict[str, Any]] = [{"Project": p, "Amount": a} for p, a in amounts.items()]

    # One check for each thing that the prompt asks for. Any other change fails by itself.
    return [
        DataFile("fares.csv", rows, key="Project"),
        Mail(
            to=scene.values["accountant"],
            subject=scene.text("Taxi fares", "Расходы на такси"),
            states={scene.text("Total", "Итого"): sum(amounts.values())},
        ),
    ]
