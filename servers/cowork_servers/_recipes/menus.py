"""Choosing dishes for a meal or a week, and adding up what to buy for them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from random import Random

from cowork_db import Row
from cowork_servers._recipes.cookbook import figure

WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MEALS = {
    "breakfast": ("breakfast", "drink"),
    "lunch": ("soup", "main", "side"),
    "dinner": ("salad", "main", "side"),
}
_ONE_MEAL = ("main", "salad", "side", "soup", "appetizer", "dessert")
# The categories that each course is drawn from: ours, and those of upstream's two cookbooks.
_COURSES = {
    "breakfast": ("早餐", "выпечка"),
    "drink": ("drink", "напиток", "饮品"),
    "soup": ("soup", "суп", "汤"),
    "main": ("main", "горячее", "荤菜", "水产"),
    "side": ("side", "гарнир", "主食"),
    "salad": ("salad", "салат", "素菜"),
    "appetizer": ("appetizer", "закуска", "半成品加工"),
    "dessert": ("dessert", "десерт", "甜品"),
}


class Planner:
    """Deals each course's dishes in a shuffled order, and starts again when they run out."""

    def __init__(self, book: Sequence[Row], seed: str) -> None:
        self._dishes: dict[str, Iterator[Row]] = {}
        for course in _COURSES:
            dishes = [recipe for recipe in book if _serves_as(course, recipe)]
            Random(f"{seed} {course}").shuffle(dishes)
            self._dishes[course] = cycle(dishes)
        self.missing: list[str] = []
        """The courses that were asked for and have no dish."""

    def meal(self, courses: Iterable[str]) -> list[Row]:
        """A main dish that is itself a staple, such as pilaf, gets no side."""
        dishes: list[Row] = []
        for course in courses:
            if course == "side" and any("staple" in dish["tags"] for dish in dishes):
                continue
            if dish := next(self._dishes[course], None):
                dishes.append(dish)
            elif course not in self.missing:
                self.missing.append(course)
        return dishes


def courses_for(people: int) -> Sequence[str]:
    """Two for one or two people, and another for every two more."""
    return _ONE_MEAL[: (people + 3) // 2]


def groceries(dishes: Iterable[Row], people: int) -> list[Row]:
    """Each ingredient once for each of its units. The total is None if no recipe measures it."""
    items: dict[tuple[str, str | None], Row] = {}
    for dish in dishes:
        factor = people / (dish.get("servings") or 1)
        for each in dish["ingredients"]:
            name, unit = each["name"], each.get("unit")
            new = {"name": name, "totalQuantity": None, "unit": unit, "recipeCount": 0}
            item = items.setdefault((name, unit), new)
            item["recipeCount"] += 1
            if each.get("quantity") is not None:
                item["totalQuantity"] = (item["totalQuantity"] or 0) + each["quantity"] * factor
    return [
        item | {"totalQuantity": item["totalQuantity"] and figure(item["totalQuantity"])}
        for item in sorted(items.values(), key=lambda item: str(item["name"]))
    ]


def _serves_as(course: str, recipe: Row) -> bool:
    if "breakfast" in recipe["tags"]:
        return course == "breakfast"
    return recipe.get("category") in _COURSES[course] and "condiment" not in recipe["tags"]
