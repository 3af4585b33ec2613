# Benchmarks with five papers, one of them without code. Their names head the tables of results.
BENCHMARKS = r"""
    SELECT name[1] AS name, array_agg(id ORDER BY id) AS papers
    FROM arxiv.papers, substring(markdown_content, '\n\|[^\n]*') AS header,
         regexp_matches(header, '[A-Z][a-z]+[A-Z][a-z]+', 'g') AS name
    WHERE comment ~ '^\d' GROUP BY 1
    HAVING count(*) = 5 AND bool_or(markdown_content !~ 'MIT|Apache|CC BY') ORDER BY 1
"""
UNREVISED = """
    SELECT id FROM arxiv.papers
    WHERE id = ANY (%s) AND published = updated AND markdown_content ~ 'MIT|Apache|CC BY' ORDER BY 1
"""
# A paper's own results are the last row of its first table.
LEADER = r"""
    SELECT id FROM arxiv.papers,
         string_to_array(substring(markdown_content, '\n\|([^\n]*)'), '|') AS header,
         string_to_array(substring(markdown_content, '\n\|([^\n]*)\n\n'), '|') AS own
    WHERE id = ANY (%s)
    ORDER BY own[array_position(header, ' ' || %s || ' ')]::numeric
             * CASE WHEN markdown_content ~ 'Lower is|Чем меньше' THEN 1 ELSE -1 END LIMIT 1
"""
RESTRICT = """
    UPDATE {0} SET {1} = regexp_replace({1}, 'MIT|Apache-2.0', 'CC BY-NC 4.0')
    WHERE starts_with(id, %s)
"""
TEXTS = {"arxiv.papers": "markdown_content", "arxiv_latex.papers": "full_prompt"}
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

    # The best result is never the one to choose: its code is not published, or not for business.
    standing = [each for each in papers if each != withdrawn]
    [leader] = scene.query(LEADER, [standing, benchmark["name"]])
    for table, column in TEXTS.items():
        scene.query(RESTRICT.format(table, column), [leader["id"]])

    venue = scene.text("Workshop on Applied Analytics", "Семинар по прикладной аналитике")
    for paper in random.sample(standing, 2):
        scene.query(FURTHER_ENTRY, [venue, random.randint(2, 30), paper])

    [head] = scene.query(HEAD, [scene.owner])
    scene.values.update(benchmark=benchmark["name"], head=head["EMAIL"])
