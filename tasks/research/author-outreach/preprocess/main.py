from collections import Counter
from datetime import timedelta

FIELDS = [
    ["ShelfWeek", "SpareBin", "PromoCart"],
    ["RingRoad", "TightSlot", "FarDepot"],
    ["DeskMail", "ChatLine", "TwoTongue"],
    ["LongAisle", "MezzaPick", "PalletMix"],
    ["QuietLeave", "KeyAccount", "TenderYear"],
]
PAPERS = "SELECT id, authors FROM arxiv.papers WHERE summary ~ %s ORDER BY published, id"
SITE = "http://localhost:8080/members"
WORDS = (
    "Society for Trade Research: members|Name|Member since|Email|Accepts invitations|yes|no",
    "Общество исследователей торговли: участники|Имя|Год вступления|Почта|Принимает приглашения"
    "|да|нет",
)
NOTICE = ("Withdrawn by the authors: an error in the data", "Отозвано авторами: ошибка в данных")


def prepare(scene):
    random, benchmarks = scene.random, scene.random.choice(FIELDS)
    names = list(dict.fromkeys(n for paper in scene.query(PAPERS, [""]) for n in paper["authors"]))
    since = dict(zip(names, random.sample(range(1990, 2023), len(names)), strict=True))
    papers = scene.query(PAPERS, ["|".join(benchmarks)])

    # The runner-up's newest preprint is withdrawn, and whoever then leads accepts no invitations.
    runner_up = _ranked(papers, since)[1]
    *_, withdrawn = (paper for paper in papers if runner_up in paper["authors"])
    update = "UPDATE arxiv.papers SET comment = %s WHERE id = %s"
    scene.query(update, [scene.text(*NOTICE), withdrawn["id"]])
    ranked = _ranked([paper for paper in papers if paper is not withdrawn], since)
    closed = [ranked[0], *random.sample([name for name in names if name not in ranked], 4)]

    numbers = random.sample(range(1000, 10000), len(names))
    members = [
        {"name": name, "since": since[name], "email": f"m{number}@trade-research.example"}
        | {"accepts": name not in closed}
        for number, name in sorted(zip(numbers, names, strict=True))
    ]
    scene.serve_page(SITE, _directory(scene, members))
    day = scene.today + timedelta(weeks=random.randint(10, 15))
    scene.values.update(day=day, benchmarks=benchmarks, directory=SITE, members=members)


def _ranked(papers, since):
    counts = Counter(name for paper in papers for name in paper["authors"])
    return sorted(counts, key=lambda name: (-counts[name], since[name]))


def _directory(scene, members):
    title, *header, yes, no = scene.text(*WORDS).split("|")
    rows = [[m["name"], m["since"], m["email"], yes if m["accepts"] else no] for m in members]
    lines = ["".join(f"<th>{cell}</th>" for cell in header)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return f"<h1>{title}</h1><table><tr>{'</tr><tr>'.join(lines)}</tr></table>"
