"""The report in Chromium, from file://."""

import pytest

from pytest_cowork._cli import main

from .project import MARKUP, NAMES

STOCK = "episodes/py/stock/en-v0-t0.html"


@pytest.fixture(scope="module")
def site(runs, tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    assert main(["report", str(runs["py"]), str(runs["oracle"]), "--out", str(out)]) == 0
    return f"{out.as_uri()}/"


@pytest.fixture
def large(baseline, cowork, tmp_path):
    """5,000 episodes of 1,250 tasks. The second run fails every hundredth, and errs on one."""
    names = [f"{'hr' if n % 2 else 'sales'}_{n:04}" for n in range(1250)]
    later = {name: "PP" if n % 100 else "FP" for n, name in enumerate(names)} | {"hr_0001": "EE"}
    both = baseline("first", **dict.fromkeys(names, "PP")), baseline("second", **later)
    assert cowork("report", *both, "-o", tmp_path / "out")[0] == 0
    return (tmp_path / "out/index.html").as_uri()


def tasks(page):
    return page.locator("#rows th").all_inner_texts()


def cells(rows):
    return rows.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.textContent))")


def test_from_the_leaderboard_to_a_wrong_cell_by_keyboard(page, site):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(f"{site}index.html")
    assert [row[:4] for row in cells(page.locator(".leaders tbody tr"))] == [
        ["1oracle", "100.0%", "34.2% to 100.0%", "2 of 2"],
        ["2py:agents:sloppy", "50.0%", "9.5% to 90.5%", "2 of 2"],
    ]
    assert page.locator(".domains figcaption").all_inner_texts() == ["office", "sales"]

    page.get_by_label("Task, tag or server").focus()
    page.keyboard.type("excel")
    assert tasks(page) == ["stock"]
    # Three lists, the table, five headings, and the episode of each run.
    for _ in range(11):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url(site + STOCK)

    assert cells(page.locator(".compared tbody tr")) == [
        ["right", "pens", "3", "pens", "3"],
        ["wrong", "ink", "5", "ink", "6"],
        ["extra", "no such row", MARKUP, "1"],
        ["missing", "pads", "7", "no such row"],
    ]
    assert page.locator("mark").inner_text() == "6"
    assert "✗" in page.locator("mark").evaluate("m => getComputedStyle(m, '::before').content")
    page.go_back()
    assert tasks(page) == ["stock"]
    assert complaints == []


def test_an_episode_shows_all_that_happened(page, site):
    page.goto(site + STOCK)
    assert "List the stock in Stock.xlsx." in page.locator("#prompt").inner_text()
    story = page.locator("#trajectory").inner_text()
    assert "excel.write_data_to_excel" in story
    assert "wrote page.html" in story
    page.locator("#trajectory img").scroll_into_view_if_needed()
    assert page.locator("#trajectory img").evaluate("i => i.decode().then(() => i.width)") == 8
    mail = page.locator("#database details", has_text="email.messages")
    assert ["body_text", MARKUP] in cells(mail.locator("tr"))
    assert ["3", "ink", "6"] in cells(page.locator("#files tr"))
    assert "All counted.\na | b" in page.locator("#files").text_content()
    page.get_by_role("link", name="oracle").click()
    assert "passed" in page.locator("h1").inner_text()


def test_an_agents_markup_stays_text(page, site):
    page.goto(site + STOCK)
    assert page.locator("#reply + pre").inner_text() == MARKUP
    assert page.locator("script, b, [onerror]").count() == 0
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize("path", ["index.html", STOCK])
def test_the_policy_would_stop_a_script_that_got_in(page, site, tmp_path, path):
    page.goto(site + path)
    altered = tmp_path / "altered.html"
    altered.write_text(page.content().replace("<main>", f"<main>{MARKUP}"), encoding="utf-8")
    page.goto(altered.as_uri())
    assert page.locator("[onerror]").count() == 1
    assert page.evaluate("window.ran") is None


def test_an_agents_files_can_be_had_but_do_not_run(page, site, runs):
    page.goto(site + STOCK)
    links = dict(page.locator("#files a").evaluate_all("as => as.map(a => [a.text, a.href])"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Stock.xlsx").click()
    saved = runs["py"] / "episodes/stock/en-v0-t0/workspace/Stock.xlsx"
    assert download.value.suggested_filename == "Stock.xlsx"
    assert download.value.path().read_bytes() == saved.read_bytes()

    for name, text in (NAMES | {'"><b>#?.txt': "Oddly named"}).items():
        page.goto(links[f"workspace/{name}"])
        assert page.evaluate("window.ran") is None
        assert page.locator("body").inner_text() == ("" if name == "page.png" else text)


def test_a_large_table_is_paged_filtered_and_sorted(page, large):
    page.goto(large)
    assert len(tasks(page)) == 50
    assert page.locator("*").count() < 1500
    page.get_by_role("button", name="Next").click()
    assert page.get_by_role("status").inner_text() == "51 to 100 of 1250"

    for outcome, count in {"failed": 13, "differs": 13, "error": 1, "passed": 1236}.items():
        page.get_by_label("Outcome").select_option(outcome)
        assert page.get_by_role("status").inner_text() == f"1 to {min(count, 50)} of {count}"
    page.get_by_label("Outcome").select_option("")
    page.get_by_role("button", name="second").click()
    assert tasks(page)[:2] == ["sales_0000", "sales_0100"]
    page.locator("[name=domain]").select_option("hr")
    page.get_by_role("button", name="second").click()
    assert tasks(page)[0] == "hr_0003"

    other = page.context.new_page()
    other.goto(f"{page.url}&page=999")
    assert other.locator("[name=domain]").input_value() == "hr"
    assert tasks(other)[-1] == "hr_0001"
    assert other.evaluate("scrollY") > 0
    assert other.locator("#rows a").count() == 0


def test_many_trials_show_the_failures_first(page, baseline, cowork, tmp_path):
    cowork("report", baseline("many", task="P" * 29 + "F"), "-o", tmp_path / "out")
    page.goto((tmp_path / "out/index.html").as_uri())
    assert "".join(page.locator(".episode").all_inner_texts()) == "✗" + "✓" * 9
    page.get_by_role("button", name="20 more").click()
    assert page.locator(".episode").count() == 30


def test_names_in_a_run_stay_text_in_the_index(page, baseline, cowork, tmp_path):
    cowork("report", baseline("odd", **{MARKUP: "P"}), "-o", tmp_path / "out")
    page.goto((tmp_path / "out/index.html").as_uri())
    assert tasks(page) == [MARKUP]
    assert page.locator("[onerror]").count() == 0


@pytest.mark.parametrize("path", ["index.html", STOCK])
def test_a_narrow_window_in_light_and_dark(page, site, path):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(site + path)
    page.locator("details").evaluate_all("all => all.forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for scheme, paper in {"light": "rgb(255, 255, 255)", "dark": "rgb(20, 23, 28)"}.items():
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == paper
