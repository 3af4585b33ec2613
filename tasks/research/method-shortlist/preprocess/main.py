# A benchmark's name stands in the header of a results table, and in the abstract.
BENCHMARKS = r"""
    SELECT name[1] AS name, array_agg(id ORDER BY id) AS papers
    FROM arxiv.papers, substring(markdown_content, '\n\|[^\n]*') AS header,
         regexp_matches(header, '[A-Z][a-z]+[A-Z][a-z]+', 'g') AS name
    WHERE comment ~ '^\d' GROUP BY 1 HAVING count(*) = 5 ORDER BY 1
"""
UNREVISED = "SELECT id FROM arxiv.papers WHERE id = ANY (%s) AND published = updated ORDER BY id"
FURTHER_ENTRY = """
    INSERT INTO scholarly.scholar_papers
        (title, authors, abstract, pub_year, venue, citation_count, eprint_url)
    SELECT title, authors, abstract, pub_year, %s, %s, eprint_url FROM scholarly.scholar_papers
    WHERE eprint_url LIKE '%%/' || %s ORDER BY id LIMIT 1
"""
HEAD = """
    SELECT m."EMAIL" FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" m ON m."EMPLOYEE_ID" = e."MANAGER_ID"
    WHERE e."EMAIL" = %s
"""


def prepare(scene):
    random = scene.random
    benchmark = random.choice(scene.query(BENCHMARKS))
    papers = benchmark["papers"]

    withdrawn = random.choice(scene.query(UNREVISED, [papers]))["id"]
    notice = scene.text(
        "Withdrawn by the authors because of an error in the experiments",
        "Отозвано авторами из-за ошибки в экспериментах",
    )
    for table in ("arxiv.papers", "scholarly.arxiv_papers"):
        scene.query(f"UPDATE {table} SET comment = %s WHERE id = %s", [notice, withdrawn])

    venue = scene.text("Workshop on Applied Analytics", "Семинар по прикладной аналитике")
    for paper in random.sample([each for each in papers if each != withdrawn], 2):
        scene.query(FURTHER_ENTRY, [venue, random.randint(2, 30), paper])

    [head] = scene.query(HEAD, [scene.owner])
    scene.values.update(benchmark=benchmark["name"], head=head["EMAIL"])
