"""The `fetch` server."""

import pytest

from cowork_servers._web import Network, pages

from .web import Listener, episode

SITE = "http://localhost:8080"
PRICES = """<html><head><title>Unseen</title><style>p {}</style></head><body>
<h1>Цены <small>2026</small></h1><!-- a comment -->
<p>Read the <a href="../terms?a=1"><b>terms</b> </a>first.<br>Now <s>90</s> 80.
<p hidden>Old<div style="display: none">Older</div><script>document.write("drawn")</script>
<ol start=3><li>One<ul><li>Inner</ul><li>Two</ol>
<table><caption>Paper</caption><thead><tr><th>Kind<th colspan=2>Price</thead>
<tr><td rowspan=2>A|4<td>1<td>2<tr><td><td><p>4</p></table>
<pre>a  b
 c</pre><blockquote>Said</blockquote><img alt=Logo src=logo.png>"""
MARKDOWN = f"""\
# Цены 2026

Read the [**terms**]({SITE}/terms?a=1) first.
Now ~~90~~ 80.

3. One
   - Inner
4. Two

Paper

| Kind | Price | Price |
| --- | --- | --- |
| A\\|4 | 1 | 2 |
| A\\|4 | | 4 |

```
a  b
 c
```

> Said

![Logo]({SITE}/shop/logo.png)"""
SERVED = {
    "shop/index.html": PRICES,
    "list": "all",
    "list?size=5&page=2": "second",
    "цены и скидки.csv": "a,<b>\n",
    "old.html": '<meta charset="windows-1251"><p>Ёж'.encode("cp1251"),
    "stock.json": r'{"name": "\u0401ж", "n": 1.5, "odd": "\ud800"}',
    "book.xlsx": b"PK\3\4\0",
    "empty": "",
    "deep": "<table><tr><td><b>" * 500,
}


@pytest.fixture(scope="module")
def site(pool, blueprint):
    with pool.clone(blueprint) as database:
        for path, content in SERVED.items():
            pages.add_page(database, f"{SITE}/{path}", content)
        pages.add_redirect(database, f"{SITE}/", "shop/")
        pages.add_redirect(database, f"{SITE}/csv", "/цены и скидки.csv")
        pages.add_redirect(database, f"{SITE}/loop", "/loop")
        yield database


@pytest.fixture
def fetch(connect, site):
    return connect("fetch", site)


def test_a_page_in_three_forms(fetch):
    assert fetch.fetch_html(url=SITE) == PRICES
    assert fetch.fetch_markdown(url=SITE) == MARKDOWN
    text = fetch.fetch_txt(url=SITE)
    assert text.startswith("Цены 2026\n\nRead the terms first.\nNow ~~90~~ 80.\n\n3. One")
    assert "Kind\tPrice\tPrice\nA|4\t1\t2\nA|4\t\t4" in text


def test_json(fetch):
    text = fetch.text("fetch_json", url=f"{SITE}/stock.json")
    assert text == r'{"name": "Ёж", "n": 1.5, "odd": "\ud800"}'
    assert "is not JSON" in fetch.refuses("fetch_json", url=SITE)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("list?page=2&size=5#top", "second"),
        ("list?page=3", "all"),
        ("csv", "a,<b>\n"),
        ("old.html", "Ёж"),
        ("empty", ""),
    ],
)
def test_addresses_and_encodings(fetch, path, text):
    assert fetch.fetch_markdown(url=f"http://127.0.0.1:8080/{path}") == text


def test_refusals(fetch):
    for path, why in {
        "gone": "404",
        "%00": "404",
        "loop": "10 times",
        "book.xlsx": "not text",
    }.items():
        assert why in fetch.refuses("fetch_html", url=f"{SITE}/{path}")
    assert "cannot be sent" in fetch.refuses("fetch_html", url=SITE, headers={"A": "b\r\nC: d"})
    assert not fetch.call("fetch_markdown", url=f"{SITE}/deep").is_error


def test_nothing_but_the_site_is_reached(fetch, site, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("the answer")
    with Listener() as host:
        elsewhere = [host.url, f"{SITE}@localhost:{host.port}", secret.as_uri()]
        for url in elsewhere:
            pages.add_redirect(site, f"{SITE}/away", url)
            for start in (url, f"{SITE}/away"):
                assert f"Only these sites can: {SITE}." in fetch.refuses("fetch_txt", url=start)
        pages.add_page(site, host.url, "the task's")
        assert fetch.fetch_txt(url=host.url) == "the task's"
        assert host.heard == []


def test_a_real_program_can_be_the_site_and_gets_the_headers(unused_database, workspace):
    """It is also the control for the test above: such a listener does hear what reaches it."""
    with Listener() as program, episode(unused_database, workspace) as connect:
        fetch = connect("fetch")
        assert "No site can" in fetch.refuses("fetch_txt", url=SITE)
        connect.context.once(Network).site = program
        assert fetch.fetch_txt(url=f"{SITE}/a", headers={"X-Key": "k", "N": 5}) == "the host's"
        assert program.heard[0].startswith("GET /a HTTP/1.1\r\nHost: localhost:8080\r\n")
        assert "X-Key: k\r\nN: 5\r\n" in program.heard[0]
