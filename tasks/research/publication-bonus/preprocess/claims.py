PAPERS = """
    SELECT id, title, authors, doi, html_url, published::date AS posted,
           comment ~ 'Withdrawn|Отозвано' AS withdrawn
    FROM scholarly.arxiv_papers ORDER BY published
"""


def draw_claims(scene):
    """Each claim's fellow, paper, wording and whether it says "journal"; and when prizes rose."""
    random, papers = scene.random, scene.query(PAPERS)
    withdrawn = random.choice([paper for paper in papers if paper["withdrawn"]])
    papers = [paper for paper in papers if not paper["withdrawn"]]
    printed = [paper for paper in papers if paper["doi"]]
    preprints = [paper for paper in papers if not paper["doi"]]

    shared = random.choice([p for p in printed if p["posted"].year == 2023])
    # Its three authors' shares do not come out even.
    old = random.choice(
        [p for p in preprints if (p["posted"].year, len(p["authors"])) == (2023, 3)]
    )
    on_the_day = random.choice([p for p in preprints if p["posted"].year == 2024][:3])
    new = random.choice([p for p in printed if p["posted"] > on_the_day["posted"]])
    fellow, coauthor = random.sample(shared["authors"], 2)
    foreign = random.choice([p for p in preprints[-12:] if fellow not in p["authors"]])

    def author(paper):
        return random.choice(paper["authors"])

    claims = [
        # One paper, claimed as a preprint and as a journal's, and rightly by a co-author too.
        (fellow, shared, f"arXiv:{shared['id']}v1", False),
        (fellow, shared, f"doi {shared['doi']}", True),
        (coauthor, shared, shared["title"], True),
        (fellow, foreign, foreign["html_url"], False),
        (author(withdrawn), withdrawn, withdrawn["title"].lower(), False),
        (author(old), old, f" {old['id']} ", False),
        # One claim says more than the records do, and one less.
        (author(on_the_day), on_the_day, on_the_day["title"].partition(":")[0].upper(), True),
        (author(new), new, new["html_url"], False),
    ]
    return random.sample(claims, len(claims)), on_the_day["posted"]
