from itertools import pairwise

from .texts import DOCUMENTS, HOME, INTRO, LIVE, MOVED, PAGES, WITHDRAWN

SITES = ["http://localhost:8441", "http://localhost:8442"]
# For each page, its links: how often the document has moved, and what is at the end of the trail.
LINKS = [
    [(0, "live"), (1, "live"), (0, "missing"), (0, "withdrawn"), (1, "missing")],
    [(0, "live"), (2, "live"), (0, "home")],
    [(1, "live"), (0, "missing")],
]


def lay_trail(scene, name, moves, end, numbers):
    """Serves a document's pages, and returns their addresses, the oldest first."""
    site = scene.random.choice(SITES)
    folders = ["docs", "library", "library/v2"][: moves + 1]
    trail = [f"{site}/{folder}/{numbers.pop()}" for folder in folders]
    for old, new in pairwise(trail):
        scene.serve_page(old, scene.text(*MOVED).format(name, new.removeprefix(site)))
    if end == "home":
        scene.serve_redirect(trail[-1], "/")
    elif end != "missing":
        scene.serve_page(
            trail[-1], scene.text(*(LIVE if end == "live" else WITHDRAWN)).format(name)
        )
    return trail


def prepare(scene):
    random, pages = scene.random, []
    for site in SITES:
        scene.serve_page(site, scene.text(*HOME))
    names = [scene.text(*name) for name in random.sample(DOCUMENTS, len(DOCUMENTS))]
    numbers = random.sample(range(1000, 10000), 40)
    for (space, titles, labels), usual in zip(PAGES, LINKS, strict=True):
        cases, links = [*usual, *([] if labels else [(random.randint(0, 1), "live")])], []
        for moves, end in random.sample(cases, len(cases)):
            name = names.pop()
            trail = lay_trail(scene, name, moves, end, numbers)
            links.append({"name": name, "trail": trail, "alive": end == "live"})
        rows = "".join(f"| {link['name']} | {link['trail'][0]} |\n" for link in links)
        body = f"{scene.text(*INTRO)}\n\n| Document | Address |\n|---|---|\n{rows}"
        title = scene.text(*titles)
        number = scene.add_article(space, title, body, labels=["links", *labels])
        if not labels:
            pages.append({"id": number, "title": title, "links": links})
    buyer = random.choice(scene.staff(role=("Buyer", "Менеджер по закупкам")))
    scene.values.update(buyer=buyer["email"], pages=pages)
