"""Draws bills with discounts, and a sum for them that no simple ranking spends best."""

from itertools import combinations


def saving(bill):
    return bill["Amount"] * bill["Discount, %"] // 100


def net(bill):
    return bill["Amount"] - saving(bill)


def draw_offers(random, count):
    """The bills, the cash for them, and the one best choice, which includes the first bill."""
    while True:
        bills = [
            {"Amount": random.randrange(150_000, 950_000, 100), "Discount, %": random.randint(1, 3)}
            for _ in range(count)
        ]
        cash = sum(map(net, bills)) * 45 // 100
        choices = [c for n in range(count) for c in combinations(bills, n) if _fits(c, cash)]
        *_, second, best = sorted(choices, key=_earned)
        rankings = (
            saving,
            lambda bill: (bill["Discount, %"], bill["Amount"]),
            lambda bill: (bill["Discount, %"], -bill["Amount"]),
        )
        rivals = [second, *(_greedy(bills, cash, ranking) for ranking in rankings)]
        if bills[0] in best and _earned(best) > max(map(_earned, rivals)):
            return bills, cash, best


def _greedy(bills, cash, ranking):
    chosen = []
    for bill in sorted(bills, key=ranking, reverse=True):
        if _fits([*chosen, bill], cash):
            chosen.append(bill)
    return chosen


def _fits(bills, cash):
    return sum(map(net, bills)) <= cash


def _earned(bills):
    return sum(map(saving, bills))
