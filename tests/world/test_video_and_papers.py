"""The video site and the papers agree with themselves and with the company."""

import re
from collections import Counter

from cowork_servers._papers.sections import sections_in

SAID = """youtube.videos JOIN youtube.transcripts USING (video_id) CROSS JOIN
          jsonb_to_recordset(snippets) AS s(text text, start numeric, duration numeric)"""


def test_the_sites_totals_are_those_of_its_rows(world):
    assert world.value("SELECT count(*) FROM youtube.videos") > 100
    world.holds(
        "youtube.channels c",
        "(video_count, view_count) = (SELECT count(*), sum(view_count) FROM youtube.videos"
        " WHERE channel_id = c.channel_id AND channel_title = c.title)",
    )
    world.holds(
        "youtube.playlists p",
        "item_count = (SELECT count(*) FROM youtube.playlist_items JOIN youtube.videos v"
        " USING (video_id) WHERE playlist_id = p.playlist_id AND v.channel_id = p.channel_id)",
    )
    world.holds("youtube.videos", "published_at < cowork.now()", "view_count > 0")
    world.holds(SAID, "start + s.duration < extract(epoch FROM videos.duration::interval)")


def test_a_demo_quotes_the_price_of_its_day(world):
    quotes = f"""{SAID} JOIN PRODUCTS ON "PRODUCT_ID" = ANY (tags)
                 CROSS JOIN substring(text, '([0-9]+) (?:roubles|руб)') AS price"""
    assert world.value(f"SELECT count(price) FROM {quotes}") == 54
    world.holds(
        f"{quotes} WHERE price IS NOT NULL",
        """strpos(videos.title, "PRODUCT_NAME") > 0""",
        """(price::int = "UNIT_PRICE") = (published_at >= '2026-01-01')""",
    )


def test_every_paper_is_in_each_index(world):
    assert world.value("SELECT count(*) FROM arxiv.papers") > 40
    world.holds(
        """arxiv.papers p FULL JOIN scholarly.arxiv_papers i USING (id)
           LEFT JOIN arxiv_latex.papers s USING (id)""",
        "p.summary = i.abstract AND p.summary = s.abstract AND p.comment = i.comment",
        "p.published <= p.updated AND p.updated < cowork.now()",
        "EXISTS (SELECT FROM scholarly.scholar_papers WHERE eprint_url = i.html_url)",
        "right(p.pdf_url, 1)::int"
        " = (SELECT count(*) FROM arxiv_latex.papers v WHERE starts_with(v.id, p.id))",
    )


def test_a_source_is_well_formed_and_has_the_archives_figures(world):
    for paper in world.rows("SELECT * FROM arxiv.papers JOIN arxiv_latex.papers USING (id)"):
        source, markdown = paper["full_prompt"], paper["markdown_content"]
        assert len(sections_in(source)) == 10
        assert source.count("{") == source.count("}")
        assert not re.search(r"(?<!\\)%", source)
        opened, closed = (re.findall(rf"\\{end}\{{(\w+)", source) for end in ("begin", "end"))
        assert Counter(opened) == Counter(closed)
        assert {*re.findall(r"cite\{(\w+)", source)} == {*re.findall(r"bibitem\{(\w+)", source)}
        assert re.findall(r"& ([\d.]+)", source) == re.findall(r"\| ([\d.]+)", markdown)


def test_both_languages_have_the_same_figures(worlds):
    for query in (
        r"""SELECT id, ARRAY(SELECT regexp_matches(full_prompt, '\d+\.\d+', 'g'))
            FROM arxiv_latex.papers ORDER BY 1""",
        rf"""SELECT video_id, start, ARRAY(SELECT regexp_matches(text, '\d+', 'g'))
             FROM {SAID} ORDER BY 1, 2""",
    ):
        assert worlds["en"].rows(query) == worlds["ru"].rows(query)
