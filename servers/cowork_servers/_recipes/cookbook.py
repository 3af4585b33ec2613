"""The recipes: reading, finding and scaling them."""

from cowork_db import Row
from cowork_servers._kit import Context, Filter, Table, ToolError, contains, equal, given, not_found

SUGGESTIONS = 5

_RECIPES = Table("recipes.recipes", "recipe")


def recipes(context: Context) -> list[Row]:
    """All of them, by id, without the fields that have no value."""
    [found] = context.db.execute("SELECT to_regclass(%s) AS name", [_RECIPES.name])
    if found["name"] is None:
        raise ToolError(f"This database has no cookbook: the table {_RECIPES.name} is missing.")
    blank: Row = {"tags": [], "ingredients": []}
    rows = [blank | given(**row) for row in _RECIPES.select(context)]
    return sorted(rows, key=lambda row: str(row["id"]))


def matching(context: Context, query: str) -> list[Row]:
    """The recipe with this id, or else those with this name, or else those with it in the name."""
    book = recipes(context)
    if not query.strip():
        raise ToolError("Give a recipe's id or name.")

    def having(condition: Filter) -> list[Row]:
        ids = {row["id"] for row in _RECIPES.select(context, condition)}
        return [recipe for recipe in book if recipe["id"] in ids]

    for condition in (equal("id", query), equal("name", query), contains(["name"], query)):
        if found := having(condition):
            return found
    similar = having(contains(["description"], query))[:SUGGESTIONS] or book
    raise not_found("recipe", query, (f"{recipe['name']} ({recipe['id']})" for recipe in similar))


def scaled(recipe: Row, servings: int) -> Row:
    """A quantity that is only words, such as "to taste", stays, and the factor is put beside it."""
    factor = servings / (recipe.get("servings") or 1)
    ingredients = []
    for each in recipe["ingredients"]:
        if each.get("quantity") is None:
            ingredients.append(each | {"multiply_by": figure(factor)})
        else:
            quantity = figure(each["quantity"] * factor)
            text = f"{quantity} {each.get('unit') or ''}".strip()
            ingredients.append(each | {"quantity": quantity, "text_quantity": text})
    return recipe | {"servings": servings, "ingredients": ingredients}


def figure(amount: float) -> float:
    """To two decimal places, and whole if it can be."""
    rounded = round(float(amount), 2)
    return int(rounded) if rounded.is_integer() else rounded


def only(recipe: Row, *fields: str) -> Row:
    return {name: recipe[name] for name in ("id", "name", "category", *fields) if name in recipe}
