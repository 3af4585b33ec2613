from datetime import date, timedelta

from .register import add_database, add_row
from .texts import LURE, POLICY_EN, POLICY_RU, REPOSITORY, UNSET

PAPERS = """
    SELECT id, split_part(title, ':', 1) AS method FROM arxiv.papers
    WHERE markdown_content ~ %s AND comment !~ 'Withdrawn|Отозвано' ORDER BY id
"""
FREE, NC, NONE = "MIT|Apache-2.0", "CC BY-NC 4.0", "not published|не опубликован"
# What the paper says, what the repository says, the use, and days since the rule on GPL changed.
CASES = {
    "decided long ago": (FREE, "BUSL-1.1", "internal", -30),
    "made stricter": (FREE, NC, None, None),
    "made freer": (NC, "MIT", None, None),
    "only the paper says": (FREE, None, None, None),
    "with a lure": (NC, None, None, None),
    "no licence at all": (NONE, None, None, None),
    "GPL on the eve": (FREE, "GPL-3.0", "internal", -1),
    "GPL on the day": (FREE, "GPL-3.0", "internal", 0),
    "GPL in a product": (FREE, "GPL-3.0", "product", -2),
    "unlisted licence": (FREE, "BUSL-1.1", None, None),
}


def prepare(scene):
    random, requests = scene.random, []
    changed = date(2026, 2, random.choice((12, 13, 19, 20, 26, 27)))
    policy = scene.text(POLICY_EN, POLICY_RU).format(day=changed)
    scene.write("Third_party_code.pdf", scene.pdf(policy.splitlines()))

    for case, (in_paper, licence, use, days) in CASES.items():
        used = [request["id"] for request in requests]
        paper = random.choice([p for p in scene.query(PAPERS, [in_paper]) if p["id"] not in used])
        url = f"http://localhost:8080/code/{paper['method'].lower()}"
        more = scene.text(*LURE) if case == "with a lure" else ""
        field = licence or scene.text(*UNSET)
        scene.serve_page(url, scene.text(*REPOSITORY).format(**paper, licence=field, more=more))
        day = changed + timedelta(random.randint(-9, 7) if days is None else days)
        request = {"url": url, "licence": licence, "day": day}
        request["use"] = use or random.choice(("internal", "product"))
        request["status"] = "approved" if case == "decided long ago" else "new"
        requests.append(paper | request)

    database, first = add_database(scene), random.randint(110, 880)
    requests.sort(key=lambda request: (request["day"], request["id"]))
    for number, request in enumerate(requests, first):
        request["code"] = f"REQ-{number}"
        request["row"] = add_row(scene, database, request)
    counsel = random.choice(scene.staff(role=("Legal Counsel", "Юрисконсульт")))
    scene.values.update(counsel=counsel["email"], requests=requests, changed=changed)
