"""The browser's tools. They share one Chromium, and most of them one tab."""

import base64
import io
import re

import pytest
from PIL import Image

from cowork_servers._web import pages

from .web import episode, needs_browser

pytestmark = needs_browser

SITE = "http://localhost:8080"
FORM = """<title>Заказ</title>
<form method=post action=/order enctype=multipart/form-data>
  <input name=item aria-label=Item onkeypress="window.keys = (window.keys || 0) + 1">
  <select name=size aria-label=Size><option value=s>Small<option value=l>Large</select>
  <select name=extras aria-label=Extras multiple><option>bag<option>card<option>ink</select>
  <input type=file name=scan aria-label=Scan>
  <button>Send</button>
</form>"""
PLAY = """<title>Play</title><p id=log>log:</p>
<script>var say = word => { log.textContent += " " + word; };</script>
<button onclick="say('click')" ondblclick="say('double')"
  oncontextmenu="say('right')">Press</button>
<button onmouseover="say('over')">Near</button>
<button draggable=true>Card</button>
<button ondragover="return false" ondrop="say('drop')">Bin</button>
<button onclick="say(prompt('Name?', 'nobody'))">Ask</button>
<button onclick="setTimeout(() => { this.remove(); say('late'); }, 400)">Slow</button>
<button disabled>Never</button>
<a href=/prices.csv>Prices</a> <a href=/form target=_blank>Other</a>
<iframe srcdoc="<button onclick=parent.say('inner')>Inner</button>"></iframe>"""
SCRIPTED = """<title>Scripted</title>
<iframe src=/prices.txt loading=lazy style="margin-top: 20000px"></iframe><script>
fetch("/stock.json").then(r => r.json()).then(has => document.body.append(`In stock: ${has.n}`));
console.warn("careful"); fetch("/gone"); nothing();
</script>"""
ORDERS = """CREATE TABLE public.orders (
    id serial PRIMARY KEY, item text, size text, extras text[], scan bytea, scan_name text)"""


@pytest.fixture(scope="module")
def shared(pool, blueprint, tmp_path_factory):
    workspace = tmp_path_factory.mktemp("workspace")
    with pool.clone(blueprint) as database, episode(database, workspace) as connect:
        database.query(ORDERS)
        long = "".join(f"<p>Row {n} of the list</p>" for n in range(1, 401))
        served = {"form": FORM, "play": PLAY, "scripted": SCRIPTED, "long": long}
        served |= {
            "prices.txt": "Far below",
            "stock.json": '{"n": 41}',
            "prices.csv": "a,b\n",
            "terms.pdf": b"%PDF-1.4",
        }
        for path, content in served.items():
            pages.add_page(database, f"{SITE}/{path}", content)
        pages.add_redirect(database, f"{SITE}/old", "/form")
        pages.add_form(database, f"{SITE}/order", "public.orders", "<p>Order {{id}}: {{item}}")
        yield connect("playwright_with_chunk"), database, workspace


@pytest.fixture
def browser(shared):
    return shared[0]


@pytest.fixture
def files(shared):
    return shared[2]


def visit(browser, path):
    """Opens a page, and returns a function that names its elements as the tools take them."""
    snapshot = browser.browser_navigate(url=f"{SITE}/{path}")
    refs = dict(re.findall(r'"([^"\n]+)".*?\[ref=(\w+)\]', snapshot))
    return lambda name: {"element": name, "ref": refs[name]}


def value(browser, script):
    return browser.browser_evaluate(function=f"() => {script}")["result"]


def picture(browser, **arguments):
    [block] = browser.call("browser_take_screenshot", **arguments).content
    image = Image.open(io.BytesIO(base64.b64decode(block.data)))
    assert block.mime_type == Image.MIME[image.format]
    return image.format, image.size


def test_a_form_is_filled_in_and_becomes_a_row(shared, browser, files):
    (files / "скан.bin").write_bytes(scan := bytes(range(256)))
    the = visit(browser, "old")
    browser.browser_type(**the("Item"), text="wrong")
    browser.browser_type(**the("Item"), text="ab", slowly=True)
    browser.browser_press_key(key="c")
    assert value(browser, "[document.forms[0].item.value, keys]") == ["abc", 3]
    browser.browser_select_option(**the("Size"), values=["large"])
    browser.browser_select_option(**the("Extras"), values=["ink", "bag"])
    assert "Small, Large" in browser.refuses("browser_select_option", **the("Size"), values=["x"])
    assert "takes one" in browser.refuses("browser_select_option", **the("Size"), values=["s", "l"])
    assert "no drop-down" in browser.refuses("browser_select_option", **the("Item"), values=["s"])
    assert "file chooser is open" in browser.browser_click(**the("Scan"))
    browser.browser_file_upload(paths=["скан.bin"])
    assert "Order 1: Ёж <b>" in browser.browser_type(**the("Item"), text="Ёж <b>", submit=True)
    [row] = shared[1].query("SELECT item, size, extras, scan, scan_name FROM public.orders")
    assert [*row.values()] == ["Ёж <b>", "l", ["bag", "ink"], scan, "скан.bin"]


def test_only_files_of_the_workspace_are_uploaded(browser, files, tmp_path):
    (outside := tmp_path / "secret.txt").write_text("the answer")
    (files / "link.txt").symlink_to(outside)
    the = visit(browser, "form")
    assert "No file chooser" in browser.refuses("browser_file_upload", paths=["link.txt"])
    browser.browser_click(**the("Scan"))
    for path in (str(outside), "link.txt"):
        assert "outside the workspace" in browser.refuses("browser_file_upload", paths=[path])
    assert "chooser" not in browser.browser_file_upload(paths=[])
    assert value(browser, "document.forms[0].scan.files.length") == 0


def test_the_pointer(browser):
    the = visit(browser, "play")
    browser.browser_click(**the("Press"), doubleClick=True)
    browser.browser_click(**the("Press"), button="right")
    browser.browser_hover(**the("Near"))
    browser.browser_click(**the("Inner"))
    ends = {"startRef": the("Card")["ref"], "endRef": the("Bin")["ref"]}
    after = browser.browser_drag(startElement="Card", endElement="Bin", **ends)
    assert re.search("log: ([a-z ]+)", after)[1] == "click click double right over inner drop"


def test_a_ref_may_be_early_but_not_stale(browser):
    stale = visit(browser, "form")("Send")
    prefix, _, last = visit(browser, "form")("Send")["ref"].partition("e")
    for element in (stale, {"element": "Send", "ref": "css=button"}):
        assert "browser_snapshot" in browser.refuses("browser_click", **element)
    value(browser, "setTimeout(() => document.body.append(new Option('Late')), 500)")
    early = browser.browser_evaluate(function="e => e.text", ref=f"{prefix}e{int(last) + 1}")
    assert early == {"result": "Late"}


def test_a_dialog_must_be_answered_first(browser):
    the = visit(browser, "play")
    assert "No dialog" in browser.refuses("browser_handle_dialog", accept=True)
    for answer in ({"accept": True, "promptText": "Ann"}, {"accept": True}, {"accept": False}):
        assert "(prompt): 'Name?'" in browser.browser_click(**the("Ask"))
        assert "browser_handle_dialog" in browser.refuses("browser_hover", **the("Near"))
        after = browser.browser_handle_dialog(**answer)
    assert "log: Ann nobody null" in after


def test_waiting(browser):
    browser.browser_click(**visit(browser, "play")("Slow"))
    assert "log: late" in browser.browser_wait_for(text="late", textGone="Slow")
    assert "did not appear" in browser.refuses("browser_wait_for", text="never ever", time=0.1)
    assert "still there" in browser.refuses("browser_wait_for", textGone="Inner", time=0)
    browser.browser_evaluate(function="() => { setTimeout(say, 400, 'later'); }")
    assert "log: late later" in browser.browser_wait_for(time=0.5)
    assert "0 to 30" in browser.refuses("browser_wait_for", time=31)


def test_downloads_land_in_the_workspace_and_replace_nothing(browser, files):
    (files / "downloads").mkdir(exist_ok=True)
    (files / "downloads/prices.csv").write_text("mine")
    said = browser.browser_click(**visit(browser, "play")("Prices"))
    assert "Downloaded: downloads/prices (2).csv" in said
    assert "Downloaded: downloads/terms.pdf" in browser.browser_navigate(url=f"{SITE}/terms.pdf")
    link = "{href: URL.createObjectURL(new Blob(['up'])), download: '../../up.txt'}"
    value(browser, f"Object.assign(document.createElement('a'), {link}).click()")
    browser.browser_wait_for(time=0.3)
    saved = {path.read_text() for path in (files / "downloads").iterdir()}
    assert saved == {"mine", "a,b\n", "%PDF-1.4", "up"}


def test_what_a_script_draws_prints_and_asks_for(browser):
    snapshot = browser.browser_navigate(url="localhost:8080/scripted")
    assert "In stock: 41" in snapshot
    assert "Far below" in snapshot
    messages = browser.browser_console_messages()["messages"]
    assert {"type": "warning", "text": "careful"} in messages
    assert {"type": "exception", "text": "nothing is not defined"} in messages
    assert browser.browser_network_requests()["requests"][-3:-1] == [
        {"method": "GET", "url": f"{SITE}/stock.json", "status": 200},
        {"method": "GET", "url": f"{SITE}/gone", "status": 404},
    ]
    assert "HTTP status: 404" in browser.browser_navigate(url=f"{SITE}/gone")


def test_scripts_run_in_the_page_at_the_worlds_time(browser):
    the = visit(browser, "play")
    assert value(browser, "[new Date().toDateString(), new Date().getHours()]") == [
        "Tue Mar 10 2026",
        9,
    ]
    assert browser.browser_evaluate(function="e => e.tagName;", **the("Bin")) == {
        "result": "BUTTON"
    }
    assert browser.browser_evaluate(function="document.title") == {"result": "Play"}
    assert "oops" in browser.refuses("browser_evaluate", function="() => { throw Error('oops'); }")
    assert "over" in browser.refuses("browser_evaluate", function="() => 'x'.repeat(2e6)")
    assert "JSON" in browser.refuses("browser_evaluate", function=r"() => '\ud800'")
    value(browser, r"{ document.title = log.textContent = 'a\ud800'; }")
    assert "Title: a" in browser.browser_snapshot().encode().decode()


def test_a_long_snapshot_is_read_in_spans(browser):
    visit(browser, "long")
    spans = [browser.browser_snapshot().partition("Span ")[2]]
    last = int(re.match(r"0 of 0-(\d+)", spans[0])[1])
    spans += [browser.browser_snapshot_navigate_to_next_span() for _ in range(last)]
    assert re.findall(r"Row (\d+)", "\n".join(spans)) == [str(n) for n in range(1, 401)]
    assert last > 1
    assert max(map(len, spans)) < 5050
    assert "no span" in browser.refuses("browser_snapshot_navigate_to_next_span")
    assert browser.browser_snapshot_navigate_to_prev_span() == spans[-2]
    assert browser.browser_snapshot_navigate_to_first_span() == f"Span {spans[0]}"
    assert browser.browser_snapshot_navigate_to_last_span() == spans[-1]
    assert browser.browser_snapshot_navigate_to_span(spanIndex=1) == spans[1]

    [match] = browser.browser_snapshot_search(pattern=r"row 3[0]0\b")["matches"]
    assert match["text"] in spans[match["span"]]
    near = browser.browser_snapshot_navigate_to_line(globalLineNumber=match["line"], contextLines=1)
    assert re.findall(r"Row (\d+)", near) == ["299", "300", "301"]
    assert browser.browser_snapshot_search(pattern="row", flags="g")["total"] == 0
    assert browser.browser_snapshot_search(pattern="Row", flags="g")["remaining"] == 350
    assert "Invalid regular expression" in browser.refuses("browser_snapshot_search", pattern="(")


def test_screenshots(browser, files):
    the = visit(browser, "play")
    browser.browser_resize(width=400, height=300)
    assert picture(browser) == ("JPEG", (400, 300))
    assert picture(browser, raw=True, **the("Bin"))[1] < (100, 100)
    visit(browser, "long")
    assert picture(browser, fullPage=True, filename="shots/a.png") == ("PNG", (400, 8000))
    assert Image.open(files / "shots/a.png").size == (400, 8000)
    assert "outside" in browser.refuses("browser_take_screenshot", filename="../a.png")
    assert ".png" in browser.refuses("browser_take_screenshot", filename="a.jpg", raw=True)


def test_tabs_and_their_history(browser):
    assert "Tab: 0 of 0-1" in browser.browser_click(**visit(browser, "play")("Other"))
    assert "Tab: 2 of 0-2" in browser.browser_tab_new(url=f"{SITE}/scripted")
    assert "no later page" in browser.refuses("browser_navigate_forward")
    visit(browser, "form")
    assert "Title: Scripted" in browser.browser_navigate_back()
    assert "Title: Заказ" in browser.browser_navigate_forward()
    assert "Title: Play" in browser.browser_tab_select(index=0)
    browser.browser_tab_close(index=2)
    tabs = [(tab["title"], tab["current"]) for tab in browser.browser_tab_list()]
    assert tabs == [("Play", True), ("Заказ", False)]
    assert "Title: Заказ" in browser.browser_tab_close()
    assert "no tab 1" in browser.refuses("browser_tab_select", index=1)


def test_a_page_that_hangs_is_closed(browser, monkeypatch):
    visit(browser, "play")
    with monkeypatch.context() as patch:
        patch.setattr("cowork_servers._browser.session.HUNG_SECONDS", 0.3)
        assert "was closed" in browser.refuses("browser_evaluate", function="() => { for (;;); }")
    assert "Title: Play" in browser.browser_navigate(url=f"{SITE}/play")


def test_closing_forgets_what_pages_stored(browser):
    assert re.fullmatch(r"[\d.]+", browser.browser_install()["chromium"])
    visit(browser, "form")
    assert value(browser, "(document.cookie = 'a=1', document.cookie)") == "a=1"
    browser.browser_close()
    assert (browser.browser_tab_list(), browser.browser_snapshot()) == ([], "No tab is open.")
    visit(browser, "form")
    assert value(browser, "document.cookie") == ""
