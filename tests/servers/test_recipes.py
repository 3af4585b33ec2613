from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from psycopg.types.json import Jsonb

from cowork_db import Blueprint, schema_sql

NOW = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))


def recipe(key, name, category, foods, **more):
    ingredients = [
        {"name": food, "quantity": grams, "unit": grams and "g", "text_quantity": f"{grams} g"}
        for food, grams in foods.items()
    ]
    fields = {"id": key, "name": name, "category": category, "ingredients": ingredients}
    return fields | {"servings": 4, "allergens": [], **more}


BOOK = [
    recipe("borscht", "Борщ", "soup", {"Свёкла": 300, "Salt": None}, description="Red and hot"),
    recipe("green", "Зелёный борщ", "soup", {"Sorrel": 200, "Eggs": 100}, allergens=["egg"]),
    recipe("pilaf", "Pilaf", "main", {"Lamb": 500, "Onion": 100}, tags=["meat", "staple"]),
    recipe("stew", "Stew", "main", {"Eggplant": 400, "Onion": 50}, tags=["vegetarian"]),
    recipe("rice", "Rice", "side", {"Rice": 250}),
    recipe("pesto", "Pesto salad", "salad", {"Pesto": 60}, allergens=["nuts", "milk"]),
    recipe("oats", "Porridge", "main", {"Oats": 200}, tags=["breakfast"]),
    # As upstream's files have them: no allergens, and no figures for the quantities.
    recipe("up-1", "Морс", "напиток", {"Chamomile": None}, allergens=None, images=[]),
    recipe("up-2", "奶茶", "饮品", {"全脂牛奶": None}, allergens=None, servings=1),
]


def fill(connection):
    connection.execute(schema_sql("recipes"))
    connection.execute(
        """INSERT INTO recipes.recipes
           SELECT * FROM jsonb_populate_recordset(NULL::recipes.recipes, %s)""",
        [Jsonb(BOOK)],
    )


@pytest.fixture(scope="module")
def blueprint():
    return Blueprint(str(BOOK), NOW, fill)


@pytest.fixture(scope="module")
def unused_database(pool, blueprint):
    with pool.clone(blueprint) as database:
        yield database


@pytest.fixture
def kulinar(connect):
    return connect("kulinar")


def ids(recipes):
    return [each["id"] for each in recipes]


def dishes(plan):
    days = plan["weekdays"] + plan["weekend"]
    return [
        key for day in days for meal in ("breakfast", "lunch", "dinner") for key in ids(day[meal])
    ]


def test_the_list_is_short_and_in_order(kulinar):
    listed = kulinar.mcp_kulinar_getAllRecipes()["recipes"]
    assert ids(listed) == sorted(ids(BOOK))
    assert set(listed[0]) == {"id", "name", "category", "description"}
    assert kulinar.mcp_kulinar_getAllRecipes(page=2)["recipes"] == []


def test_a_category_goes_by_its_advertised_name_or_ours(kulinar, connect):
    for category, expected in {
        "суп": "borscht green",
        "Soup": "borscht green",
        "drink": "up-1",
    }.items():
        found = kulinar.mcp_kulinar_getRecipesByCategory(category=category)
        assert ids(found["recipes"]) == expected.split()
    twin = connect("howtocook")
    for category, expected in {"荤菜": "pilaf", "早餐": "oats", "饮品": "up-2", "调料": ""}.items():
        found = twin.mcp_howtocook_getRecipesByCategory(category=category)
        assert ids(found["recipes"]) == expected.split()
    assert "салат" in kulinar.refuses("mcp_kulinar_getRecipesByCategory", category="pizza")


def test_a_recipe_is_found_by_id_then_name_then_part_of_a_name(kulinar):
    for query, expected in {"GREEN": "green", "борщ": "borscht", "зеленый": "green"}.items():
        found = kulinar.mcp_kulinar_getRecipeById(query=query)
        assert (found["id"], "other_matches" in found) == (expected, False)
    assert ids(kulinar.mcp_kulinar_getRecipeById(query="бор")["other_matches"]) == ["green"]
    assert "from: Борщ (borscht)." in kulinar.refuses("mcp_kulinar_getRecipeById", query="red and")
    assert "id or name" in kulinar.refuses("mcp_kulinar_getRecipeById", query=" ")


def test_a_recipe_scales(kulinar):
    beet, salt = kulinar.mcp_kulinar_getRecipeById(query="borscht", servings=25)["ingredients"]
    assert (beet["quantity"], beet["text_quantity"]) == (1875, "1875 g")
    assert (salt["quantity"], salt["multiply_by"]) == (None, 6.25)


def test_a_week_is_full_and_its_groceries_add_up(kulinar):
    plan = kulinar.mcp_kulinar_recommendMeals(peopleCount=6)
    cooked = dishes(plan)
    assert [cooked.count(key) for key in ("oats", "pilaf", "stew", "rice", "pesto")] == [7] * 5
    totals = {item["name"]: item["totalQuantity"] for item in plan["groceryList"]}
    assert (totals["Onion"], totals["Salt"]) == (7 * (100 + 50) * 6 / 4, None)
    assert plan["missingCourses"] == plan["unmatched"] == []


def test_what_is_ruled_out_is_never_served(kulinar):
    for term, expected in {
        "egg": "green",
        "аллергия на орехи": "pesto",
        "Dairy": "pesto up-2",
        "мясо": "pilaf",
        "pork": "",
        "onions": "pilaf stew",
        "свеклу": "borscht",
    }.items():
        for parameter in ("allergies", "avoidItems"):
            plan = kulinar.mcp_kulinar_recommendMeals(peopleCount=2, **{parameter: [term]})
            assert sorted({*ids(BOOK)} - {*dishes(plan)}) == expected.split(), term
    plan = kulinar.mcp_kulinar_recommendMeals(peopleCount=2, allergies=["nuts", "kiwi"])
    assert (plan["unmatched"], plan["missingCourses"]) == (["kiwi"], ["salad"])


def test_a_meal_grows_with_the_party_and_follows_its_seed(kulinar):
    small = kulinar.mcp_kulinar_whatToEat(peopleCount=2, avoidItems=["lamb"])["dishes"]
    assert ids(small) == ["stew", "pesto"]
    assert small[0]["ingredients"][0] == {"name": "Eggplant", "text_quantity": "200 g"}
    large = kulinar.mcp_kulinar_whatToEat(peopleCount=6, allergies=["eggs", "meat"])["dishes"]
    assert ids(large) == ["stew", "pesto", "rice", "borscht"]
    meals = [kulinar.mcp_kulinar_whatToEat(peopleCount=2, seed=seed % 12) for seed in range(24)]
    assert meals[:12] == meals[12:]
    assert {meal["dishes"][0]["id"] for meal in meals} == {"pilaf", "stew"}


def test_the_twins_agree(kulinar, connect):
    twin = connect("howtocook")
    assert twin.mcp_howtocook_getAllRecipes() == kulinar.mcp_kulinar_getAllRecipes()
    assert twin.mcp_howtocook_getRecipeById(query="奶茶")["id"] == "up-2"
    party = {"peopleCount": 3}
    assert twin.mcp_howtocook_whatToEat(**party) == kulinar.mcp_kulinar_whatToEat(**party)
    assert twin.mcp_howtocook_recommendMeals(**party) == kulinar.mcp_kulinar_recommendMeals(**party)


def test_a_database_without_a_cookbook_says_so(connect, database):
    database.query("DROP SCHEMA recipes CASCADE")
    assert "no cookbook" in connect("kulinar", database).refuses("mcp_kulinar_getAllRecipes")
