"""The tools of a cookbook server."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Product, ToolError, choose, page_of
from cowork_servers._recipes import cookbook, diets, menus

RECIPES_A_PAGE = 500

_People = Annotated[int, Field(ge=1, le=10)]
_Terms = Annotated[
    list[Annotated[str, Field(max_length=100)]],
    Field(
        max_length=50,
        description="Allergens, such as gluten, milk or nuts, or ingredients, in English or "
        "Russian. Those that no recipe contains come back in `unmatched`",
    ),
]
_Seed = Annotated[int, Field(description="Another number gives another menu")]


def product(name: str, categories: Mapping[str, str]) -> Product:
    """`categories` has each that the server advertises, with our category or tag for it."""
    served = Product(name, database=True)
    tools: dict[str, Callable[..., object]] = {
        "getAllRecipes": all_recipes,
        "getRecipesByCategory": _by_category(categories),
        "recommendMeals": recommend_meals,
        "whatToEat": what_to_eat,
        "getRecipeById": recipe_by_id,
    }
    for tool, function in tools.items():
        served.tool(Effect.READS, f"mcp_{name}_{tool}")(function)
    return served


def all_recipes(
    context: Context,
    no_param: Annotated[str | None, Field(description="A placeholder. Leave it out")] = None,
    page: int = 1,
) -> dict[str, Any]:
    """List every recipe's id, name, category and description, 500 to a page."""
    listed = [cookbook.only(recipe, "description") for recipe in cookbook.recipes(context)]
    return page_of("recipes", listed, page, RECIPES_A_PAGE, RECIPES_A_PAGE)


def _by_category(categories: Mapping[str, str]) -> Callable[..., object]:
    meanings = ", ".join(f"{theirs} is {ours}" for theirs, ours in categories.items())
    schema = WithJsonSchema({"type": "string", "enum": [*categories], "description": meanings})
    advertised = {ours: theirs for theirs, ours in categories.items()}

    def by_category(
        context: Context, category: Annotated[str, schema], page: int = 1
    ) -> dict[str, Any]:
        """List a category's recipes with their tags, allergens, times and ingredients."""
        chosen = choose("category", category, [*categories, *advertised])
        theirs = advertised.get(chosen, chosen)
        ours = categories[theirs]
        listed = [
            _summary(recipe)
            for recipe in cookbook.recipes(context)
            if recipe.get("category") in (theirs, ours) or ours in recipe["tags"]
        ]
        return page_of("recipes", listed, page, RECIPES_A_PAGE, RECIPES_A_PAGE)

    return by_category


def recipe_by_id(
    context: Context, query: str, servings: Annotated[int, Field(ge=1, le=10_000)] | None = None
) -> Row:
    """Get a whole recipe by its id, its name or part of its name. `servings` scales it."""
    recipe, *others = cookbook.matching(context, query)
    shown = cookbook.scaled(recipe, servings) if servings else recipe
    return shown | ({"other_matches": [*map(cookbook.only, others)]} if others else {})


def recommend_meals(
    context: Context,
    peopleCount: _People,
    allergies: _Terms | None = None,
    avoidItems: _Terms | None = None,
    seed: _Seed = 0,
) -> dict[str, Any]:
    """Plan a week of three meals a day, with a grocery list for that many people."""
    planner, unmatched = _planner(context, [*(allergies or ()), *(avoidItems or ())], seed)
    week = [{meal: planner.meal(each) for meal, each in menus.MEALS.items()} for _ in menus.WEEK]
    days = [
        {"day": name} | {meal: [*map(cookbook.only, dishes)] for meal, dishes in meals.items()}
        for name, meals in zip(menus.WEEK, week, strict=True)
    ]
    cooked = [dish for meals in week for dishes in meals.values() for dish in dishes]
    return {
        "peopleCount": peopleCount,
        "unmatched": unmatched,
        "missingCourses": planner.missing,
        "weekdays": days[:5],
        "weekend": days[5:],
        "groceryList": menus.groceries(cooked, peopleCount),
    }


def what_to_eat(
    context: Context,
    peopleCount: _People,
    allergies: _Terms | None = None,
    avoidItems: _Terms | None = None,
    seed: _Seed = 0,
) -> dict[str, Any]:
    """Suggest one meal, with more courses for more people and quantities for all of them."""
    planner, unmatched = _planner(context, [*(allergies or ()), *(avoidItems or ())], seed)
    dishes = planner.meal(menus.courses_for(peopleCount))
    return {
        "peopleCount": peopleCount,
        "unmatched": unmatched,
        "missingCourses": planner.missing,
        "dishes": [_summary(cookbook.scaled(dish, peopleCount)) for dish in dishes],
    }


def _planner(context: Context, avoided: list[str], seed: int) -> tuple[menus.Planner, list[str]]:
    book, unmatched = diets.allowed(cookbook.recipes(context), avoided)
    if not book:
        raise ToolError("No recipe is left to choose from. Rule out fewer ingredients.")
    return menus.Planner(book, f"{context.now.date()} {seed}"), unmatched


def _summary(recipe: Row) -> Row:
    fields = ("description", "tags", "allergens", "servings", "total_time_minutes")
    ingredients = [
        {name: each[name] for name in ("name", "text_quantity", "multiply_by") if name in each}
        for each in recipe["ingredients"]
    ]
    return cookbook.only(recipe, *fields) | {"ingredients": ingredients}
