"""Which recipes a word such as "nuts", "лактоза" or "onions" rules out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cowork_db import Row
from cowork_servers._kit import folded


class _Group(NamedTuple):
    """Patterns, in English, Russian and Chinese."""

    names: str
    """A whole word by which someone asks to avoid the group."""
    foods: str
    """Part of an ingredient's name that gives it away, in a recipe that declares no allergens."""


_SEAFOOD = r"seafood|морепродукт\w*|海鲜"
_NUTS = r"nuts?|орех\w*|坚果"
_MEAT = r"meat|мяс\w+|肉类?"
_PORK = r"pork|bacon|\bhams?\b|свин|бекон|ветчин|сало|猪|五花|培根|火腿|排骨"
# By the name that a recipe has among its allergens or its tags.
_GROUPS = {
    "gluten": _Group(
        r"gluten|wheat|глютен\w*|пшениц\w|麸质|小麦",
        "flour|bread|pasta|noodle|wheat|barley|мук[аи]|хлеб|батон|сухар|макарон|лапш|тест[оа]|манн"
        "|манк|перлов|пшенич|овся|пельмен|соевый|面|麦|饺子|馒头|生抽|老抽|酱油",
    ),
    "milk": _Group(
        r"milk|dairy|lactose|моло[кч]\w+|лактоз\w+|牛奶|奶|乳制品|乳糖",
        "milk|cream|butter|cheese|yogh?urt|моло[кч]|сливк|сливоч|сметан|творо[гж]|сыр|кефир|йогурт"
        "|сгущ|奶|黄油|芝士|炼乳",
    ),
    "egg": _Group(
        r"eggs?|яйц\w+|яиц|鸡?蛋", r"eggs?\b|mayo|яйц|яиц|яич|желт[ок]к?|белк|майонез|蛋"
    ),
    "fish": _Group(
        rf"fish|рыб\w+|鱼类?|{_SEAFOOD}",
        r"fish|salmon|cod\b|tuna|herring|рыб|лосос|семг|сельд[ьи]|селед|треск|судак|тунец|анчоус"
        "|шпрот|икра|鱼",
    ),
    "crustaceans": _Group(
        rf"crustaceans?|shellfish|shrimps?|prawns?|ракообразн\w+|креветк\w+|虾|{_SEAFOOD}",
        "shrimp|prawn|crab|lobster|кревет|краб|раки|虾|蟹",
    ),
    "molluscs": _Group(
        rf"mollus[ck]s?|shellfish|моллюск\w*|贝类|{_SEAFOOD}",
        "squid|mussel|oyster|clam|кальмар|миди|устри|鱿|蚝|蛤|贝|蛏",
    ),
    "nuts": _Group(
        _NUTS, "walnut|almond|hazelnut|cashew|pine nut|орех|миндал|фундук|核桃|杏仁|腰果|松[子仁]"
    ),
    "peanut": _Group(rf"peanuts?|арахис\w*|花生|{_NUTS}", "peanut|арахис|花生"),
    "soy": _Group(
        r"soya?|со[яию]|соев\w+|大豆|黄豆", "soy|tofu|соев|соя|тофу|豆腐|黄豆|豆瓣|生抽|老抽|酱油"
    ),
    "sesame": _Group(r"sesame|кунжут\w*|芝麻", "sesame|tahini|кунжут|тахин|芝麻|香油|麻酱"),
    "celery": _Group(r"celery|сельдере\w+|芹菜", "celery|сельдере|芹"),
    "mustard": _Group(r"mustard|горчиц\w+|芥末", "mustard|mayo|горчи[цч]|майонез|芥末"),
    "pork": _Group(r"pork|свинин\w+|猪肉", _PORK),
    "meat": _Group(
        _MEAT,
        f"{_PORK}|beef|chicken|lamb|turkey|мяс|говя|теля|кури[цн]|баран|индей|фарш|колбас|肉|鸡(?!蛋)|鸭",
    ),
}


def allowed(book: Sequence[Row], terms: Sequence[str]) -> tuple[list[Row], list[str]]:
    """The recipes that no term rules out, and the terms that rule out nothing."""
    ruled_out = {term: _ruled_out(book, folded(term)) for term in terms if term.strip()}
    banned = set[str]().union(*ruled_out.values())
    idle = [term for term, ids in ruled_out.items() if not ids]
    return [recipe for recipe in book if recipe["id"] not in banned], idle


def _ruled_out(book: Sequence[Row], term: str) -> set[str]:
    words = re.findall(r"\w+", term)
    groups = [
        name
        for name, group in _GROUPS.items()
        if any(re.fullmatch(group.names, word) for word in words)
    ]
    # "Egg" alone is not in an eggplant, but "мускатный орех" is an ingredient as well as a nut.
    stems = [] if groups and len(words) == 1 else [_stem(word) for word in words]
    return {
        recipe["id"]
        for recipe in book
        if any(_has(recipe, name) for name in groups)
        or (stems and any(all(stem.search(food) for stem in stems) for food in _foods(recipe)))
    }


def _has(recipe: Row, group: str) -> bool:
    if "allergens" in recipe:
        return group in recipe["allergens"] or group in recipe["tags"]
    return any(re.search(_GROUPS[group].foods, food) for food in _foods(recipe))


def _stem(word: str) -> re.Pattern[str]:
    """What begins a word whatever its number or case. Chinese has no spaces to begin after."""
    stem = re.sub(r"(?<=\w{3})(ies|e?s|y|[аеиоуыьюяй]{1,2}|(?<=\w{4})ец)$", "", word)
    return re.compile(rf"(?<![a-zа-я]){re.escape(stem)}")


def _foods(recipe: Row) -> list[str]:
    return [folded(each["name"]) for each in recipe["ingredients"]]
