"""`cowork simulate`, the cache, and a task in what it made."""

import os
from pathlib import Path

import pytest

from cowork_world._firm import store

from .story import ACCOUNTANCY, accountancy

MATTERS = {
    "servers": ["filesystem", "clio"],
    "prompt": "Write how many matters you can see in note.txt.",
    "prepare": """
        def prepare(scene):
            scene.values["answer"] = 3
    """,
    "solve": """
        async def solve(episode):
            total = (await episode.call("clio", "list_matters")).json()["total"]
            await episode.call("filesystem", "write_file", path="note.txt", content=str(total))
    """,
}


def test_it_writes_the_log_and_a_second_time_changes_nothing(cowork, project, small_bytes):
    for _ in range(2):
        status, said = cowork("simulate", ACCOUNTANCY, "--seed=1", "--out=new/firm", "-n2")
        assert (status, "23 working days from 2026-02-03. Matters: 4" in said) == (0, True), said
        assert (project.path / "new/firm/world.jsonl").read_bytes() == small_bytes
    status, said = cowork("simulate", ACCOUNTANCY, "--out=new/firm")
    assert (status, "holds another world: its seed is 1, not 0" in said) == (2, True), said


def test_with_no_spec_it_is_the_law_firm(cowork, project):
    assert "in 1 working days from 2026-03-06" in cowork("simulate", "--days=4", "--out=law")[1]
    assert b"Neva Partners" in (project.path / "law/world.jsonl").read_bytes()


@pytest.mark.parametrize(("lang", "speaker"), [("en", "Irina Belova: "), ("ru", "Ирина Белова: ")])
def test_it_prints_a_period_as_the_seat_sees_it(cowork, small, small_folder, lang, speaker):
    command = ("simulate", ACCOUNTANCY, "--seed=1", "--out", small_folder, "--lang", lang)
    status, said = cowork(*command, "--render=2026-03-02..2026-03-06")
    heads = [line for line in said.splitlines() if line.startswith("== ")]
    assert (status, speaker in said) == (0, True)
    assert {head.split()[1] for head in heads} == {f"2026-03-0{day}" for day in range(2, 7)}
    for kind in (" chat #billing", " mail [M-", " meeting [office]"):
        assert any(kind in head for head in heads)
    assert "[owners]" not in said
    assert (
        "The log runs from 2026-02-03 to 2026-03-06" in cowork(*command, "--render=2026-03-07")[1]
    )


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[demand]", "[demand", "cannot be read as TOML"),
        ("format = 1", "format = 2", "format: Input should be 1"),
        ("matters = 4", "maters = 4", "demand.maters: Extra inputs"),
        ('seat = "zoya"', 'seat = "zoe"', "'zoe' is not in [staff]"),
        ('seat = "zoya"', 'seat = "timur"', "the seat must be someone who neither"),
        ('channel = "office"', 'channel = "hall"', "'hall' is not in [channels]"),
        ('role = "partner"', 'role = "counsel"', "needs one partner"),
        ("sosna = ", "kira = ", "the code 'kira' is used twice"),
        ('"tax return"', '"audit report"', "two are named 'audit report'"),
        ("Kolos Bakery", "Kolos Ltd.", "clients.kolos.name: a name has 1 to 120"),
        ('"Everyone"', '""', "channels.office.purpose: a text is not blank"),
        ("09:30:00", "09:45:00", "must start on a half hour"),
        ("16:00:00", "17:30:00", "lie between 09:00 and 18:00"),
        pytest.param("# A small", "#" * 2**20, "over 1 MiB", id="large"),
    ],
)
def test_a_bad_spec_is_explained_and_nothing_is_written(cowork, project, old, new, complaint):
    project.write("spec.toml", ACCOUNTANCY.read_text(encoding="utf-8").replace(old, new))
    status, said = cowork("simulate", "spec.toml", "--out=firm")
    assert (status, complaint in said) == (2, True), said
    assert not (project.path / "firm").exists()


@pytest.mark.parametrize(
    ("argument", "complaint"),
    [
        ("missing.toml", "missing.toml: No such file"),
        ("--days=0", "--days must be from 1 to 3660"),
        ("-n0", "-n must be from 1 to 64"),
        ("--seed=-1", "--seed must be from 0"),
        ("--out=pyproject.toml", "File exists"),
        ("--model=gpt", "Nothing says where a model named 'gpt' is served"),
        ("--replay=nowhere", "nowhere/world.jsonl: No such file"),
    ],
)
def test_a_bad_argument_is_explained(cowork, argument, complaint):
    status, said = cowork("simulate", "--out=firm", argument)
    assert (status, complaint in said) == (2, True), said


def test_the_cache_keeps_the_firms_used_last_and_clean_empties_it(cowork, tmp_path, monkeypatch):
    monkeypatch.setenv("COWORK_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(store, "read_spec", lambda: accountancy(days=4))
    uncached, firms = store.world_at.__wrapped__, tmp_path / "firms"
    events = uncached(None).events
    [ours] = filter(Path.is_dir, firms.iterdir())
    (ours / "world.jsonl").write_text("damaged\n")
    for age, folder in enumerate([*(firms / name for name in "abcde"), ours]):
        folder.mkdir(exist_ok=True)
        os.utime(folder, (0, 1000 - age))
    assert uncached(None).events == events
    assert {each.name for each in firms.iterdir() if each.is_dir()} == {ours.name, *"abc"}
    assert f"Removed {ours}" in cowork("clean")[1]
    assert not [*filter(Path.is_dir, firms.iterdir())]


def test_a_task_runs_in_a_recorded_firm_once_that_is_whole(cowork, project, small_bytes):
    project.task("whole", world="../../whole", **MATTERS)
    project.task("torn", world="../../torn", **MATTERS)
    cowork("simulate", ACCOUNTANCY, "--seed=1", "--out=whole")
    (project.path / "torn").mkdir()
    (project.path / "torn/world.jsonl").write_bytes(small_bytes[:-1])
    run = project.run("--agent=oracle", "-m", "firm")
    assert run.ending("whole") == ("passed", "done", 1)
    assert run.ending("torn") == ("error", "fixture", None)
    assert "is unfinished. Run `cowork simulate` again." in run.output


@pytest.mark.slow
def test_an_ordinary_task_imports_nothing_of_the_firm_and_has_none_of_its_tables(project):
    project.task(
        prepare="""
        import sys

        def prepare(scene):
            ours = "SELECT FROM pg_namespace WHERE nspname IN ('clio', 'imanage', 'slack')"
            assert not scene.query(ours)
            assert not [name for name in sys.modules if name.startswith("cowork_world._firm")]
            scene.values["answer"] = 42
        """
    )
    assert project.run("--agent=oracle", subprocess=True).ending() == ("passed", "done", 1)
