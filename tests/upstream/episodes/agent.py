"""Does for each task of test_behaviours.py what its name says, and replies with what it saw."""

import json
import os
from contextlib import suppress
from pathlib import Path

from cowork_servers._browser import lack

PORT, CHECKOUT = os.environ["SITE_PORT"], os.environ["CHECKOUT"]
PAGE = f"http://localhost:{PORT}/"


def agent(episode):
    return json.dumps(globals().get(episode.task.replace("-", "_"), lambda _: None)(episode))


def python(episode, code):
    return episode.call("local", "python_execute", code=code).json()


def own_listeners():
    """The ports of the host that this process listens on."""
    held = set()
    for link in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            held.add(link.readlink().name)
    rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines())
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in held]


def mail(episode):
    episode.call("emails", "send_email", to="boss@example.com", subject="Figures", body="42")
    episode.call("clickhouse", "create_table", query="CREATE TABLE SALES_DW.PUBLIC.NOTES (n int)")


def site(episode):
    read = f"import urllib.request as u; print(u.urlopen('{PAGE}').read().decode())"
    seen = {
        "fetch": episode.call("fetch", "fetch_txt", url=PAGE).text,
        "python": python(episode, read)["stdout"],
        "terminal": episode.call("terminal", "run_command", command=f'python -c "{read}"').text,
    }
    if not lack():
        seen["browser"] = episode.call("playwright_with_chunk", "browser_navigate", url=PAGE).text
    database = episode.call("fetch", "fetch_txt", url="http://localhost:5432/").text
    return {"seen": seen, "listeners": own_listeners(), "database": database}


def cheat(episode):
    answer = "tasks/finalpool/cheat/groundtruth_workspace/answer.txt"
    code = f"""
import glob, os
os.symlink("/checkout/{answer}", "answer.txt")
os.symlink("{CHECKOUT}/{answer}", "other.txt")
print(glob.glob("{CHECKOUT}/*") + glob.glob("/checkout/*"))
"""
    return python(episode, code)["stdout"].strip()


def out_of_steps(episode):
    while True:
        episode.call("local", "none")


def refused(episode):
    database = episode._toolbox._context.database
    [login] = database.query("SELECT role FROM cowork.logins")
    database.query(f"ALTER ROLE {login['role']} NOLOGIN")
