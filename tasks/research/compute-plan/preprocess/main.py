from datetime import timedelta
from itertools import combinations

from .texts import CUT, OFFER, SUBJECTS

PAPERS = r"""
    SELECT id, split_part(title, ':', 1) AS method, cost[2]::int AS memory,
           cost[1]::numeric * substring(markdown_content, '(\d+) (?:runs|запускам)')::int AS hours
    FROM arxiv.papers, regexp_match(markdown_content, '([\d.]+) \| (\d+) \|\n\n## ') cost
    WHERE comment !~ 'Withdrawn|Отозвано' ORDER BY id
"""


def prepare(scene):
    random = scene.random
    papers = [paper for paper in scene.query(PAPERS) if 4 <= paper["hours"] <= 60]
    while True:
        terms = {"memory": random.choice((16, 32)), "cut": random.randint(12, 30)}
        terms["hours"] = random.randint(45, 80)
        wishes = [paper | {"points": random.randint(5, 40)} for paper in random.sample(papers, 9)]
        if _is_tricky(wishes, **terms):
            break
    rows = [{"Method": w["method"], "Preprint": w["id"], "Points": w["points"]} for w in wishes]
    scene.write("Wishlist.xlsx", scene.workbook({"Wishlist": rows}))

    admin = random.choice(scene.staff(role=("System Administrator", "Системный администратор")))
    terms["start"] = scene.now + timedelta(days=random.randint(2, 9), hours=random.randint(1, 10))
    facts = terms | {"promised": terms["hours"] + terms["cut"], "name": admin["name"]}
    for subject, body, ago in zip(scene.text(*SUBJECTS), (OFFER, CUT), (165, 90), strict=True):
        sent = scene.now - timedelta(hours=ago)
        scene.add_mail(admin, subject, scene.text(*body).format(**facts), date=sent)
    scene.values.update(admin=admin["name"], terms=terms, wishes=rows)


def _is_tricky(wishes, memory, hours, cut):
    """One plan is best. It needs all the memory, greed misses it, and either limit changes it."""
    able = [wish for wish in wishes if wish["memory"] <= memory]
    if not 6 <= len(able) <= 8:
        return False
    (top, best), (second, _), *_ = _plans(able, hours)
    greedy = (lambda wish: -wish["points"], lambda wish: wish["hours"] / wish["points"])
    return (
        top > max(second, *(_greedy(sorted(able, key=order), hours) for order in greedy))
        and any(wish["memory"] == memory for wish in best)
        and top < min(_plans(able, hours + cut)[0][0], _plans(wishes, hours)[0][0])
    )


def _plans(wishes, hours):
    every = (plan for size in range(len(wishes) + 1) for plan in combinations(wishes, size))
    fitting = (plan for plan in every if sum(wish["hours"] for wish in plan) <= hours)
    scored = [(sum(wish["points"] for wish in plan), plan) for plan in fitting]
    return sorted(scored, key=lambda each: -each[0])


def _greedy(wishes, hours):
    points = 0
    for wish in wishes:
        if wish["hours"] <= hours:
            hours, points = hours - wish["hours"], points + wish["points"]
    return points
