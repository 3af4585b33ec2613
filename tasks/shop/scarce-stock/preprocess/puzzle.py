from itertools import combinations


def draw(random, prices, deliveries):
    """Baskets for the orders with these delivery charges, and a supply that defeats greed."""
    while True:
        baskets = [(random.randint(0, 5), random.randint(0, 5)) for _ in deliveries]
        supply = [
            sum(units) * random.randint(40, 60) // 100 for units in zip(*baskets, strict=True)
        ]
        totals = [a * prices[0] + b * prices[1] for a, b in baskets]
        totals = [goods + delivery for goods, delivery in zip(totals, deliveries, strict=True)]
        if all(map(any, baskets)) and _is_tricky(baskets, totals, supply):
            return baskets, supply


def _is_tricky(baskets, totals, supply):
    """Oldest or smallest first would fill fewer, and the totals single out one of several plans."""
    size = 1 + max(_greedy(baskets, supply), _greedy(sorted(baskets, key=sum), supply))
    plans = _plans(baskets, size, supply)
    if len(plans) < 2 or _plans(baskets, size + 1, supply):
        return False
    *_, runner_up, best = sorted(sum(totals[at] for at in plan) for plan in plans)
    return best > runner_up


def _plans(baskets, size, supply):
    plans = combinations(range(len(baskets)), size)
    return [plan for plan in plans if _fits([baskets[at] for at in plan], supply)]


def _greedy(baskets, supply):
    taken = []
    for basket in baskets:
        taken += [basket] if _fits([*taken, basket], supply) else []
    return len(taken)


def _fits(baskets, supply):
    return all(sum(basket[at] for basket in baskets) <= supply[at] for at in (0, 1))
