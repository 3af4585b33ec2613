"""Points and a budget with one best choice, which the usual short cuts miss."""

from itertools import combinations


def usual_rise(random, person):
    return person["salary"] * random.randint(10, 22) // 100 // 500 * 500


def draw_budget(random, eligible):
    """Also draws all the points, and each rise but the first. The best choice spends it all."""
    while True:
        for person in eligible[1:]:
            person["rise"] = usual_rise(random, person)
        for person, points in zip(eligible, random.sample(range(55, 96), 8), strict=True):
            person["points"] = points
        budget = _sum(random.sample(eligible, 4), "rise")
        groups = [group for size in range(1, 9) for group in combinations(eligible, size)]
        affordable = [group for group in groups if _sum(group, "rise") <= budget]
        affordable.sort(key=lambda group: -_sum(group, "points"))
        best, second, *_ = filter(_is_spread, affordable)
        most, budget = _sum(best, "points"), _sum(best, "rise")
        rankings = (lambda person: person["points"], lambda p: p["points"] / p["rise"])
        rivals = [second, *(_greedy(eligible, budget, ranking) for ranking in rankings)]
        cap_matters = any(_sum(g, "points") > most and _sum(g, "rise") <= budget for g in groups)
        if cap_matters and all(_sum(rival, "points") < most for rival in rivals):
            return budget


def _sum(group, field):
    return sum(person[field] for person in group)


def _is_spread(group):
    return len({person["manager_id"] for person in group}) == len(group)


def _greedy(eligible, budget, ranking):
    group = []
    for person in sorted(eligible, key=ranking, reverse=True):
        if _is_spread([*group, person]) and _sum([*group, person], "rise") <= budget:
            group.append(person)
    return group
