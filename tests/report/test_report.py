"""`cowork report`, by what it writes and what it refuses."""

import csv
import json
import os
import subprocess
import sys

import pytest
from lxml import html

STOCK = "episodes/stock/en-v0-t0"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def text(path, xpath="//main"):
    return [each.text_content() for each in html.fromstring(path.read_bytes()).xpath(xpath)]


def stock_page(out):
    return out / "episodes/py/stock/en-v0-t0.html"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def alter(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))


def test_a_baseline_reports_and_errors_are_in_no_rate(cowork, baseline, out):
    partial = baseline("partial", planned=6, cost=0.5, hr_a="PF", hr_b="PE")
    status, printed = cowork("report", baseline("down", hr_a="E"), partial, "-o", out)

    assert (status, printed.splitlines()[1]) == (0, "Episodes with no saved trajectory: 5")
    first, second = (
        text(out / "index.html", f"//*[@class='leaders']/tbody/tr[{n}]/*") for n in (1, 2)
    )
    assert first[:2] == ["1partial", "75.0%"]
    assert first[3] == "3 of 6errors: 1not run: 2"
    assert second[:4] == ["2down", "not enough", "–", "0 of 1errors: 1"]
    assert text(out / "index.html", "//*[@class='scatter']//title") == [
        "partial: $0.5000, score 0.88"
    ]
    assert "No cost was reported for down." in text(out / "index.html")[0]


def test_runs_that_are_not_alike_get_a_warning(cowork, baseline, out):
    one = baseline("one", a="P", b="P")
    others = {
        baseline("same", a="F", b="P"): [],
        baseline("fewer", a="P"): ["These runs were not graded on the same tasks"],
        baseline("edited", a="P", b="P", digests={"b": "new"}): ["between these runs: b."],
    }
    for other, expected in others.items():
        cowork("report", one, other, "-o", out)
        warnings = text(out / "index.html", "//*[@class='warning']")
        assert all(part in whole for part, whole in zip(expected, warnings, strict=True))


def test_runs_of_one_name_and_one_agent_are_kept_apart(cowork, runs, copy, out):
    assert cowork("report", runs["py"], copy, copy, "-o", out)[0] == 0
    assert sorted(path.name for path in (out / "episodes").iterdir()) == ["py", "py-2"]
    assert text(out / "index.html", "//*[@class='leaders']/tbody//th") == [
        "1py:agents:sloppy (py)",
        "2py:agents:sloppy (py-2)",
    ]


def test_a_models_and_a_programs_episodes(cowork, runs, out):
    assert cowork("report", runs["model"], runs["cmd"], "-o", out)[0] == 0
    model, program = (out / f"episodes/{name}/note/en-v0-t0.html" for name in ("model", "cmd"))
    assert text(model, "//ol/li[1]/div") == ["reasoning\nIt is 42."]
    assert "Written by a program." in text(program, "//li[a='stdout.txt']")[0]
    assert "It is 42." not in (out / "index.html").read_text(encoding="utf-8")


def test_notes_actors_and_unanswered_calls(cowork, copy, out):
    common = {"seq": 0, "step": 1, "actor": "agent"}
    call = common | {"type": "tool_call", "server": "s", "tool": "t", "arguments": {}}
    drawing = {"type": "image", "mimeType": "image/svg+xml", "data": "PHN2Zy8+"}
    events = [
        common | {"type": "note", "topic": "retry", "text": "It was busy.", "attempt": 2},
        call | {"actor": "colleague", "content": [drawing]},
        call,
        common | {"type": "later", "what": 1},
    ]
    alter(copy / STOCK / "traj.json", events=events)
    cowork("report", copy, "-o", out)
    note, colleague, unanswered, unknown = text(stock_page(out), "//ol/li/div")
    assert note == 'note: retry\nIt was busy.Details\n{"attempt": 2}'
    assert colleague.startswith("colleagues.t")
    assert "Not shown" in colleague
    assert "ended before the tool answered" in unanswered
    assert unknown == 'later\n{"what": 1}'


def test_its_own_report_is_replaced_whole_and_repeats(cowork, runs, out, tmp_path):
    cowork("report", runs["py"], "-o", out)
    assert cowork("report", runs["oracle"], "-o", out)[0] == 0
    cowork("report", runs["oracle"], "-o", tmp_path / "fresh")
    assert contents(out) == contents(tmp_path / "fresh")


@pytest.mark.parametrize("mine", ["index.html", "episodes/mine.txt"])
@pytest.mark.parametrize("option", ["--out", "--atif"])
def test_a_folder_with_other_files_is_left_alone(cowork, runs, out, mine, option):
    if "/" in mine:
        cowork("report", runs["oracle"], option, out)
    (out / mine).parent.mkdir(exist_ok=True)
    (out / mine).write_text("Mine")
    before = contents(out)
    status, printed = cowork("report", runs["py"], option, out)
    assert status == 2
    assert f"holds {mine}, which this command did not write" in printed
    assert contents(out) == before


def test_bad_arguments_write_nothing(cowork, copy, out):
    before = contents(copy)
    assert cowork("report", copy, "-o", copy)[0] == 2
    assert "is a file" in cowork("report", copy, "-o", copy / "run.json")[1]
    assert "has no run.json" in cowork("report", copy / "episodes", "-o", out)[1]
    assert contents(copy) == before
    assert not out.exists()


def test_an_interruption_keeps_the_earlier_report(cowork, runs, out, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    cowork("report", runs["oracle"], "-o", out)
    before = contents(out)
    monkeypatch.setattr("pytest_cowork._report.site.task_domains", interrupt)
    assert cowork("report", runs["py"], "-o", out)[0] == 130
    assert contents(out) == before


def test_nothing_outside_a_run_is_read(cowork, runs, copy, out, tmp_path):
    outside = tmp_path / "outside"
    (copy / "episodes/note/en-v0-t0").rename(outside)
    alter(outside / "traj.json", reply="PRIVATE")
    (copy / "episodes/note/en-v0-t0").symlink_to(outside)
    (copy / STOCK / "traj.json").unlink()
    for name in ("traj.json", "stdout.txt", "workspace/link.txt"):
        (copy / STOCK / name).symlink_to(outside / "traj.json")
    (copy / STOCK / "workspace/folder").symlink_to(outside)
    os.mkfifo(copy / STOCK / "workspace/pipe")

    for option, target in {"--out": out, "--atif": tmp_path / "atif"}.items():
        status, printed = cowork("report", copy, option, target)
        assert (status, "traj.json is not in the episode's folder" in printed) == (1, True)
        assert not any(b"PRIVATE" in data for data in contents(target).values())
    assert "Stock.xlsx" in text(stock_page(out), "//*[@id='files']")[0]


def test_a_tasks_name_cannot_lead_out_of_the_report(cowork, copy, out):
    results = copy / "results.jsonl"
    results.write_text(results.read_text().replace('"task": "note"', '"task": "../../../../up"'))
    cowork("report", copy, "-o", out)
    assert len(list(out.glob("episodes/py/*/*.html"))) == 2


def test_a_damaged_part_is_named_and_the_rest_is_shown(cowork, copy, out):
    (copy / STOCK / "db_changes.json").write_text("{")
    alter(copy / STOCK / "eval_res.json", checks=[1])
    (copy / STOCK / "workspace/Stock.xlsx").write_text("No workbook")
    status, printed = cowork("report", copy, "-o", out)
    assert status == 1
    assert f"{copy / STOCK}: db_changes.json is damaged" in printed
    assert len(text(stock_page(out), "//*[@class='warning']")) == 2
    assert "damaged, or too large to preview" in text(stock_page(out), "//*[@id='files']")[0]
    assert "excel.create_workbook" in text(stock_page(out))[0]


def test_an_episode_cannot_swamp_its_page(cowork, copy, out):
    long = "<" * 30_000
    message = {"seq": 0, "step": 0, "actor": "agent", "type": "message", "content": long}
    change = {"kind": "insert", "table": "t", "before": None, "key": [], "actor": "agent"}
    alter(copy / STOCK / "traj.json", events=[message] * 200, reply=long)
    alter(copy / STOCK / "db_changes.json", changes=[change | {"after": {"a": long}}] * 200)
    for number in range(50):
        (copy / STOCK / f"workspace/{number}.txt").write_text(long)
    cowork("report", copy, "-o", out)
    assert stock_page(out).stat().st_size < 3_500_000
    [shown] = text(stock_page(out))
    for noun in ("events", "changes", "files"):
        assert f"more {noun} are in the run's folder" in shown
    assert "Cut at 20,000 characters." in shown


def test_no_text_of_an_agents_is_in_summary_csv(runs):
    with (runs["py"] / "summary.csv").open(newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "stock" in cells
    assert [cell for cell in cells if cell.startswith(tuple("=+-@<\t\r"))] == []


def test_the_commands_import_nothing_heavy_until_they_run():
    code = "import sys, pytest_cowork._cli.report, pytest_cowork._cli.compare; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"pydantic", "openpyxl", "mcp"}.isdisjoint(modules)
