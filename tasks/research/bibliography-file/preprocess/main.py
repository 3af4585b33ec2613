from .texts import ARTICLE_EN, ARTICLE_RU

METHODS = """
    SELECT split_part(title, ':', 1) AS name FROM scholarly.arxiv_papers
    WHERE (doi IS NOT NULL) = %s AND comment !~ 'Withdrawn|Отозвано' ORDER BY id
"""
BOOKS = "SELECT title FROM scholarly.scholar_papers WHERE eprint_url IS NULL ORDER BY id"


def prepare(scene):
    random, in_journals = scene.random, scene.random.randint(2, 5)
    printed = random.sample(scene.query(METHODS, [True]), in_journals)
    uncited, *preprints = random.sample(scene.query(METHODS, [False]), 8 - in_journals)
    methods = [paper["name"] for paper in random.sample(printed + preprints, 7)]
    book = random.choice(scene.query(BOOKS))["title"]

    text = scene.text(ARTICLE_EN, ARTICLE_RU).format(*methods, book=book, uncited=uncited["name"])
    scene.write("Article.docx", scene.document(text.splitlines()))
    magazine = random.choice(["wholesale-weekly", "supply-digest", "office-trade"])
    scene.values.update(editor=f"editor@{magazine}.example", cited=[book, *methods])
