from pytest_cowork import Mail, Page

NEW = """
    SELECT id, split_part(title, ':', 1) AS method, published::date AS posted FROM arxiv.papers
    WHERE strpos(summary, %(benchmark)s) > 0 AND published::date > %(covered)s
      AND comment !~ 'Withdrawn|Отозвано'
    ORDER BY id
"""
WORDS = (
    ("Reading list", "New preprints", "Methods"),
    ("Список чтения", "Новые препринты", "Методы"),
)


def expect(scene):
    checks, (database, subject, label) = [], scene.text(*WORDS)
    for subscriber in scene.values["subscribers"]:
        papers, address = scene.query(NEW, subscriber), subscriber["email"]
        for paper in papers:
            if paper["id"] not in scene.values["entered"]:
                cells = {"Preprint": paper["id"], "Posted": paper["posted"], "For": address}
                checks.append(Page(paper["method"], parent=database, properties=cells))
        if papers:
            methods = [paper["method"] for paper in papers]
            checks.append(Mail(to=address, subject=subject, states={label: methods}))
    return checks
