"""The cookbook has every kind of dish, with the same figures in both languages."""

import cowork_servers

FIGURES = """SELECT id, category, tags, allergens, servings, total_time_minutes,
                    jsonb_path_query_array(ingredients, '$[*].quantity') AS quantities
             FROM recipes.recipes ORDER BY id"""


def test_the_languages_agree(worlds):
    english, russian = (world.rows(FIGURES) for world in worlds.values())
    assert english == russian
    assert len(english) >= 60


def test_words_are_in_the_language(worlds):
    words = "concat(name, description, ingredients, steps)"
    worlds["en"].holds("recipes.recipes", f"{words} !~ '[А-яЁё]'")
    values = "jsonb_path_query(ingredients || steps, 'strict $[*].* ? (@.type() == \"string\")')"
    worlds["ru"].holds(f"recipes.recipes, {values} word", "word::text !~ '[A-BD-Za-z]'")


def test_every_advertised_category_has_dishes(worlds):
    for server in ("kulinar", "howtocook"):
        schemas = (tool.input_schema["properties"] for tool in cowork_servers.load(server).tools())
        [meanings] = [each["category"]["description"] for each in schemas if "category" in each]
        for kind in (meaning.split()[-1] for meaning in meanings.split(", ")):
            having = (
                f"SELECT count(*) FROM recipes.recipes WHERE category = '{kind}' OR tags ? '{kind}'"
            )
            assert worlds["en"].value(having) >= 2, kind


def test_allergens_and_diets_follow_from_the_ingredients(worlds):
    worlds["en"].holds(
        "recipes.recipes",
        "ingredients::text !~ 'Mayonnaise' OR allergens ?& '{egg,mustard}'",
        "ingredients::text !~ 'Soy sauce|flour|bread' OR allergens ? 'gluten'",
        "NOT (tags ? 'vegan' AND allergens ?| '{milk,egg,fish}')",
        "tags ? 'vegetarian' <> tags ?| '{meat,seafood}'",
    )
