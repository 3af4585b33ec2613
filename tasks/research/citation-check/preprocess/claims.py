import re
from decimal import Decimal

SOURCES = """
    SELECT p.id, split_part(p.title, ':', 1) AS method, last.full_prompt AS latest,
           coalesce(first.full_prompt, last.full_prompt) AS first
    FROM arxiv.papers p JOIN arxiv_latex.papers last USING (id)
    LEFT JOIN arxiv_latex.papers first ON first.id = p.id || 'v1'
    WHERE comment ~ %s ORDER BY p.id
"""
REVISED, PLAIN = "results corrected|исправлены результаты", r"^\d[^;]*$"
# Each case's kind of paper, the version that is quoted, and whether the figure was mistyped.
CASES = {
    "checked, right": (PLAIN, "latest", False),
    "checked, wrong": (PLAIN, "latest", True),
    "checked in haste": (REVISED, "first", False),
    "right though revised": (REVISED, "latest", False),
    "only typos were fixed": ("(typos fixed|опечатки)[^;]*$", "first", False),
    "outdated": (REVISED, "first", False),
    "wrong and revised": (REVISED, "latest", True),
    "withdrawn": ("Withdrawn|Отозвано", "latest", False),
}


def draw_claims(scene):
    """A row of the report for each case, and the figure of its paper's latest version."""
    random, claims, latest = scene.random, {}, {}
    for case, (kind, version, mistyped) in CASES.items():
        used = [claim["Preprint"] for claim in claims.values()]
        paper = random.choice([p for p in scene.query(SOURCES, [kind]) if p["id"] not in used])
        figures = _own_results(paper[version])
        # An abstract gives the result on the first benchmark alone.
        first, *others = figures
        benchmark = first if case == "checked in haste" else random.choice(others)
        figure = figures[benchmark]
        while mistyped and any(str(figure) in paper[each] for each in ("first", "latest")):
            figure += Decimal(random.randint(3, 12)) / 10
        claims[case] = {"Method": paper["method"], "Preprint": paper["id"]}
        claims[case] |= {"Benchmark": benchmark, "Result": figure}
        latest[case] = _own_results(paper["latest"])[benchmark]
    return claims, latest


def _own_results(source):
    table = re.search(r"\\toprule\n(.+?)\n\\bottomrule", source, re.DOTALL)[1]
    header, *_, own = (line.rstrip(" \\").split(" & ")[1:] for line in table.splitlines())
    return dict(zip(header, map(Decimal, own), strict=True))
