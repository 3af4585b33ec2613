import re
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from pytest_cowork._templates import skill

CHECKOUT = Path(__file__).parents[2]
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def tree(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_the_skill_is_the_guide_and_every_link_works(cowork, project):
    assert cowork("init", "--no-tasks")[0] == 0
    assert not (project.path / "tasks").exists()
    folder = project.path / ".agents/skills/writing-cowork-tasks"
    _, header, body = (folder / "SKILL.md").read_text().split("---\n", 2)
    assert header.startswith(f"name: {folder.name}\ndescription: ")
    assert len(header) < 1024
    assert LINK.sub("]()", body.lstrip()) == LINK.sub(
        "]()", (CHECKOUT / "docs/tasks.md").read_text()
    )
    assert (project.path / ".claude/skills" / folder.name).samefile(folder)
    for page in folder.rglob("*.md"):
        for path, anchor in LINK.findall(page.read_text()):
            target = (page.parent / path if path else page).resolve()
            assert target.exists(), (page, path)
            assert target.is_relative_to(folder)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
    assert "sf_data.sql)" in (folder / "references/world.md").read_text()


def test_the_guide_says_what_to_do_about_every_gate():
    def gates(page):
        table = (CHECKOUT / "docs" / page).read_text().partition("| Gate |")[2].partition("\n\n")[0]
        return re.findall(r"^\| `(\w+)`", table, re.MULTILINE)

    assert gates("tasks.md") == gates("certification.md") != []


def test_an_upgrade_renews_what_was_not_edited(cowork, project, monkeypatch):
    folder = project.path / skill.FOLDER
    with monkeypatch.context() as earlier:
        earlier.setattr(skill, "_HEADER", "An earlier version\n")
        cowork("init", "--no-tasks")
    (folder / "references/grading.md").write_text("Mine")
    for _ in range(2):
        said = cowork("init", "--no-tasks")[1]
        assert re.findall(r"Kept (\S+),", said) == [f"{skill.FOLDER}/references/grading.md"]
    assert (folder / "references/grading.md").read_text() == "Mine"
    assert (folder / "SKILL.md").read_text().startswith("---\n")
    (folder / ".installed.json").write_text("<<<<<<<")
    status, said = cowork("init", "--no-tasks")
    assert (status, "is damaged. Remove it" in said) == (2, True)


def test_the_wheel_writes_the_same_skill_and_task(cowork, project, tmp_path):
    [wheel] = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    (other := tmp_path / "other").mkdir()
    program = f"""if True:
        import sys
        sys.path.insert(0, {str(site)!r})
        from pytest_cowork import _cli
        assert _cli.__file__.startswith(sys.path[0])
        sys.exit(_cli.main(["init", "--no-tasks"]) or _cli.main(["new", "mine"]))
    """
    subprocess.run([sys.executable, "-c", program], cwd=other, check=True)
    assert (cowork("init", "--no-tasks")[0], cowork("new", "mine")[0]) == (0, 0)
    for folder in (".agents", "tasks"):
        assert tree(other / folder) == tree(project.path / folder) != {}
