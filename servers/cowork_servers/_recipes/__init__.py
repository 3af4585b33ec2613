"""The `kulinar` and `howtocook` servers: a cookbook in `recipes.recipes`, and menus from it."""

from cowork_servers._recipes.tools import product

kulinar = product(
    "kulinar",
    {
        "салат": "salad",
        "закуска": "appetizer",
        "суп": "soup",
        "горячее": "main",
        "гарнир": "side",
        "выпечка": "baking",
        "десерт": "dessert",
        "напиток": "drink",
    },
)
howtocook = product(
    "howtocook",
    {
        "水产": "seafood",
        "早餐": "breakfast",
        "调料": "condiment",
        "甜品": "dessert",
        "饮品": "drink",
        "荤菜": "meat",
        "半成品加工": "semi_prepared",
        "汤": "soup",
        "主食": "staple",
        "素菜": "vegetarian",
    },
)
