"""The browser reaches the task's pages and nothing else. A plain Chromium is the control."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

import anyio
import pytest

from cowork_servers._browser.program import find
from cowork_servers._web import pages

from .web import Listener, episode, needs_browser

pytestmark = needs_browser

# Each way out asks for a path of its own, so that the listener can tell them apart.
WAYS_OUT = """<title>Ways out</title>
<link rel=stylesheet href="HOST/style"><link rel=prefetch href="HOST/prefetch">
<img src="HOST/image"><img src="/hop"><iframe src="HOST/frame"></iframe>
<form action="HOST/form" method=post target=sink></form><iframe name=sink></iframe>
<script src="HOST/script"></script>
<script>
  const ended = made => new Promise(done => { made.onerror = made.onmessage = done; });
  const worker = `fetch("HOST/worker").catch(() => 0).then(() => postMessage(0))`;
  const peer = new RTCPeerConnection({iceServers: [{urls: "stun:127.0.0.1:UDP"}]});
  peer.createDataChannel("x");
  peer.setLocalDescription();
  document.forms[0].submit();
  navigator.sendBeacon("HOST/beacon");
  window.open("HOST/popup");
  window.tried = Promise.allSettled([
    fetch("HOST/fetch"),
    fetch("HOST/number".replace("localhost", "127.0.0.1")),
    ended(new WebSocket("HOST/socket".replace("http", "ws"))),
    ended(new Worker(URL.createObjectURL(new Blob([worker])))),
  ]);
</script>"""
PATHS = {"style", "prefetch", "image", "redirect", "frame", "form", "script", "worker", "beacon"}
PATHS |= {"popup", "fetch", "number", "socket", "update", "UDP"}


def asked(listener):
    return {
        each.split()[1][1:].partition("?")[0] if " " in each else each for each in listener.heard
    }


def own_calls_to(listener):
    """Chromium looks for updates by itself. This makes it look on the test's listener."""
    return f"--component-updater=url-source=http://127.0.0.1:{listener.port}/update"


def ways_out(host):
    return WAYS_OUT.replace("HOST", host.url).replace("UDP", str(host.udp_port))


def test_a_plain_chromium_takes_every_way_out(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("the answer")

    async def browse(host, site, sink):
        # All but the loopback goes to the sink, so that nothing leaves the test.
        switches = [f"--proxy-server=127.0.0.1:{sink.port}", own_calls_to(host), "--disable-gpu"]
        switches.append(
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        )
        async with import_module("playwright.async_api").async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find(), args=switches)
            page = await browser.new_page()
            await page.goto(site.url)
            with anyio.move_on_after(20):
                while not asked(host) >= PATHS:
                    await anyio.sleep(0.05)
            await page.goto(secret.as_uri())
            return await page.inner_text("body")

    with Listener() as host, Listener() as site, Listener() as hop, Listener() as sink:
        hop.answer = f"HTTP/1.0 302 Found\r\nLocation: {host.url}/redirect\r\n\r\n".encode()
        html = ways_out(host).replace("/hop", hop.url)
        site.answer = f"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{html}".encode()
        assert anyio.run(browse, host, site, sink) == "the answer"
        assert asked(host) >= PATHS


def test_ours_takes_none_and_ends_with_its_episode(database, workspace, tmp_path, monkeypatch):
    (secret := tmp_path / "secret.txt").write_text("the answer")
    file, chromium = secret.as_uri(), import_module("cowork_servers._browser.chromium")
    monkeypatch.setenv("MODEL_API_KEY", "not for the browser")
    with Listener() as host, Listener() as namesake, episode(database, workspace) as connect:
        marker = own_calls_to(host)
        monkeypatch.setattr(chromium, "_SWITCHES", (*chromium._SWITCHES, marker))
        site = namesake.url
        pages.add_page(database, f"{site}/", ways_out(host))
        pages.add_redirect(database, f"{site}/hop", f"{host.url}/redirect")
        pages.add_redirect(database, f"{site}/to-file", file)
        pages.add_page(
            database, f"{site}/files", f"<a href={file}>a</a><iframe src={file}></iframe>"
        )
        browser = connect("playwright_with_chunk")
        assert running(marker) == []

        assert "Title: Ways out" in browser.browser_navigate(url=site)
        browser.browser_evaluate(function="async () => { await tried; }")
        assert "cannot be reached" in browser.browser_navigate(url=f"{site}/hop")
        for url in (
            host.url,
            file,
            f"view-source:{file}",
            "chrome://version",
            f"{site}@localhost:{host.port}",
        ):
            assert "cannot be reached" in browser.refuses("browser_navigate", url=url)
            assert "cannot be reached" in browser.refuses("browser_tab_new", url=url)

        assert "UNSAFE_REDIRECT" in browser.refuses("browser_navigate", url=f"{site}/to-file")
        seen = [browser.browser_navigate(url=f"{site}/files")]
        browser.refuses("browser_evaluate", function=f"() => fetch('{file}')")
        for script in ("document.links[0].click()", f"open('{file}')", f"location = '{file}'"):
            browser.browser_evaluate(function=f"() => {{ {script}; }}")
            seen.append(browser.browser_snapshot())
        assert "the answer" not in "".join(seen)
        assert [tab for tab in browser.browser_tab_list() if tab["url"].startswith("file:")] == []
        assert (host.heard, namesake.heard) == ([], [])

        if Path("/proc").is_dir():
            [process, *_] = running(marker)
            assert b"MODEL_API_KEY" not in (process / "environ").read_bytes()
    assert running(marker) == []


def test_episodes_share_a_port_and_nothing_else(pool, blueprint, workspace):
    remember = "() => { localStorage.who = document.cookie = 'who=' + document.title; }"
    recall = "() => [document.title, document.cookie, localStorage.length]"
    with (
        pool.clone(blueprint) as one,
        pool.clone(blueprint) as other,
        episode(one, workspace) as first,
        episode(other, workspace) as second,
    ):
        found = []
        for name, database, connect in (("one", one, first), ("other", other, second)):
            pages.add_page(database, "http://localhost:10080/", f"<title>{name}</title>")
            browser = connect("playwright_with_chunk")
            browser.browser_navigate(url="http://localhost:10080/")
            found.append(browser.browser_evaluate(function=recall)["result"])
            browser.browser_evaluate(function=remember)
    assert found == [["one", "", 0], ["other", "", 0]]


def test_a_chromium_that_does_not_start_is_an_outage(unused_database, workspace, monkeypatch):
    monkeypatch.setenv("COWORK_CHROMIUM", "false")
    with episode(unused_database, workspace) as connect:
        with pytest.raises(Exception, match="launch"):
            connect("playwright_with_chunk").call("browser_install")
        assert connect.context.outages


def running(marker):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if marker.encode() in (process / "cmdline").read_bytes():
                found.append(process)
    return found
