import json
from itertools import permutations

WORKS = "SELECT authors FROM scholarly.scholar_papers ORDER BY id"


def prepare(scene):
    random, works = scene.random, [work["authors"] for work in scene.query(WORKS)]
    names = list(dict.fromkeys(name for authors in works for name in authors))
    coauthors = {pair for authors in works for pair in permutations(authors, 2)}
    while not (case := _draw(random, names, coauthors)):
        pass
    applicants, reviewers, fit, declared, harmless = case

    codes = [f"GR-{number}" for number in sorted(random.sample(range(100, 1000), 5))]
    applications = dict(zip(codes, applicants, strict=True))
    rows = [[code, name, None, None] for code, name in applications.items()]
    header = ["Application", "Applicant", "Reviewer", "Score"]
    scene.add_spreadsheet("Research grants", {"Applications": [header, *rows]})
    scores = [[reviewer, *(fit[name, reviewer] for name in applicants)] for reviewer in reviewers]
    scene.write("Fit.xlsx", scene.workbook({"Fit": [["Reviewer", *codes], *scores]}))

    links = {"declared_no_conflict_with": harmless, "declared_conflict_with": declared}
    relations = [{"from": b, "to": a, "relationType": kind} for kind, (a, b) in links.items()]
    people = [
        {"name": n, "entityType": "researcher", "observations": []} for n in applicants + reviewers
    ]
    graph = {"entities": people, "relations": relations}
    scene.write("memory/memory.json", json.dumps(graph, ensure_ascii=False))
    scene.values.update(applications=applications, reviewers=reviewers, fit=fit, declared=declared)


def _draw(random, names, coauthors):
    """People and scores with one best plan. Either kind of conflict changes it; greed fails."""
    people = random.sample(names, 11)
    applicants, reviewers = people[:5], people[5:]
    fit = {(name, reviewer): random.randint(2, 10) for name in applicants for reviewer in reviewers}
    plans = [tuple(zip(applicants, order, strict=True)) for order in permutations(reviewers, 5)]
    total = {plan: sum(map(fit.get, plan)) for plan in plans}
    plans.sort(key=total.get, reverse=True)
    apart = [plan for plan in plans if coauthors.isdisjoint(plan)]
    declared = random.choice((apart or plans)[0])
    allowed = [plan for plan in apart if declared not in plan]
    if len(allowed) < 2:
        return None
    best, runner_up = allowed[:2]
    careless = next(plan for plan in plans if declared not in plan)
    greedy = max(allowed, key=lambda plan: sorted(map(fit.get, plan), reverse=True))
    if min(total[careless], total[apart[0]]) > total[best] > max(total[runner_up], total[greedy]):
        return applicants, reviewers, fit, declared, random.choice(best)
    return None
