import re

from pytest_cowork import Desk

WORDS = (
    ("Reporting an incident", "Total minutes", "Severity", "Announced"),
    ("Отчёт об инциденте", "Всего минут", "Уровень", "Объявлено"),
)
FAILED_CHECKS = "python -m gzip -d < logs/{}.log.gz | grep /health | grep -Ev ' 200( |$)'"


async def solve(episode):
    desk = Desk(episode)
    await report(desk, (await desk.mails(desk.values["incident"]))[-1])


async def minutes_down(desk, server, zone):
    """The minutes of Moscow's day in which a server failed its check."""
    lines = await desk.call("terminal", "run_command", command=FAILED_CHECKS.format(server))
    times = re.findall(r"(\d\d):(\d\d):\d\d", lines["stdout"])
    return {(int(hour) + 3 - zone) * 60 + int(minute) for hour, minute in times}


async def report(desk, mail):
    """Writes the report and corrects the register, taking the second server's zone from a mail."""
    title, *labels = desk.text(*WORDS)
    zone = int(re.search(r"UTC\+(\d)", mail["body"])[1])
    down = await minutes_down(desk, "web1", 0) & await minutes_down(desk, "web2", zone)
    runs = []
    for minute in sorted(down):
        if runs and runs[-1][1] == minute:
            runs[-1][1] += 1
        else:
            runs.append([minute, minute + 1])
    table = [[*(f"{m // 60:02}:{m % 60:02}" for m in run), run[1] - run[0]] for run in runs]

    guide = (await desk.call("teamly", "get_page", title=title))["body"]
    reached = (code for code, at in re.findall(r"(S\d)\D+(\d\d+)", guide) if len(down) >= int(at))
    severity = next(reached, "S3")

    found = await desk.call("google_sheet", "search_spreadsheets", query="Incidents")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Register"}
    rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    at = [row[0] for row in rows].index(desk.values["incident"]) + 1
    lines = desk.lines(dict(zip(labels, (len(down), severity, rows[at - 1][2]), strict=True)))
    await desk.write_document("Outage.docx", [[["Start", "End", "Minutes"], *table], *lines])
    cells = {"range": f"C{at}", "data": [[len(down), severity, "logs"]]}
    await desk.call("google_sheet", "update_cells", **sheet, **cells)
