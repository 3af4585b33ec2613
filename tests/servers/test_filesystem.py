import base64
import os

import pytest


@pytest.fixture
def files(connect):
    return connect("filesystem")


@pytest.fixture
def tree(workspace):
    for name, text in {"a.txt": "1\n2\n3\n", "in/b.csv": "x", "in/old/C.CSV": "long text"}.items():
        (workspace / name).parent.mkdir(exist_ok=True)
        (workspace / name).write_text(text)


def test_write_creates_folders_and_overwrites(files, workspace):
    files.write_file(path="new/note.txt", content="old")
    files.write_file(path=str(workspace / "new/note.txt"), content="Привет")
    assert (workspace / "new/note.txt").read_bytes() == "Привет".encode()
    assert [path.name for path in (workspace / "new").iterdir()] == ["note.txt"]


@pytest.mark.usefixtures("tree")
@pytest.mark.parametrize("tool", ["read_file", "read_text_file"])
@pytest.mark.parametrize(
    ("part", "text"),
    [({}, "1\n2\n3\n"), ({"head": 2}, "1\n2\n"), ({"tail": 1}, "3\n"), ({"tail": 0}, "")],
)
def test_read(files, tool, part, text):
    assert files.text(tool, path="a.txt", **part) == text


def test_only_a_line_ending_ends_a_line(files, workspace):
    (workspace / "a.txt").write_bytes("one\fmore\r\ntwo\u2028more\n".encode())
    assert files.text("read_file", path="a.txt", head=1) == "one\fmore\r\n"
    assert files.text("read_file", path="a.txt", tail=1) == "two\u2028more\n"


@pytest.mark.usefixtures("tree")
def test_read_refusals_say_what_to_do(files, workspace):
    (workspace / "book.xlsx").write_bytes(b"\xff\xfe\xfd")
    os.mkfifo(workspace / "pipe")
    with (workspace / "huge").open("wb") as huge:
        huge.truncate(2**30)
    assert "not both" in files.refuses("read_file", path="a.txt", head=1, tail=1)
    assert "holds: a.txt" in files.refuses("read_file", path="b.txt")
    assert "is a folder" in files.refuses("read_file", path="in")
    assert "not UTF-8" in files.refuses("read_file", path="book.xlsx")
    assert "special file" in files.refuses("read_file", path="pipe")
    assert "The limit is" in files.refuses("read_file", path="huge")


@pytest.mark.parametrize(("name", "kind"), [("a.png", "image"), ("a.wav", "audio")])
def test_media(files, workspace, name, kind):
    (workspace / name).write_bytes(b"\x00\x01")
    [block] = files.call("read_media_file", path=name).content
    assert (block.type, base64.b64decode(block.data)) == (kind, b"\x00\x01")


def test_other_binary_is_a_resource(files, workspace):
    (workspace / "a b.pdf").write_bytes(b"%PDF")
    [block] = files.call("read_media_file", path="a b.pdf").content
    assert block.resource.mime_type == "application/pdf"
    assert base64.b64decode(block.resource.blob) == b"%PDF"


@pytest.mark.usefixtures("tree")
def test_one_unreadable_file_does_not_spoil_the_others(files):
    found, missing, overlong = files.read_multiple_files(paths=["in/b.csv", "nothing", "x" * 300])
    assert found == {"path": "in/b.csv", "content": "x"}
    assert "does not exist" in missing["error"]
    assert "too long" in overlong["error"]


def test_edit_keeps_line_endings(files, workspace):
    (workspace / "a.txt").write_bytes(b"one\r\ntwo\r\n")
    edits = [{"oldText": "one\ntwo", "newText": "one\n2"}]
    assert "-two\n+2" in files.edit_file(path="a.txt", edits=edits, dryRun=True)
    assert (workspace / "a.txt").read_bytes() == b"one\r\ntwo\r\n"
    files.edit_file(path="a.txt", edits=edits)
    assert (workspace / "a.txt").read_bytes() == b"one\r\n2\r\n"


def test_edit_keeps_a_byte_order_mark(files, workspace):
    (workspace / "a.csv").write_bytes("Имя,1".encode("utf-8-sig"))
    files.edit_file(path="a.csv", edits=[{"oldText": "1", "newText": "2"}])
    assert (workspace / "a.csv").read_bytes() == "Имя,2".encode("utf-8-sig")


def test_a_failed_edit_changes_nothing(files, workspace):
    (workspace / "a.txt").write_text("a b b")
    edits = [{"oldText": "a", "newText": "c"}, {"oldText": "b", "newText": "d"}]
    assert "edit 2 occurs 2 times" in files.refuses("edit_file", path="a.txt", edits=edits)
    assert (workspace / "a.txt").read_text() == "a b b"


@pytest.mark.usefixtures("tree")
def test_listings(files, workspace):
    files.create_directory(path="in/new/deep")
    assert files.list_directory(path=".") == [
        {"name": "a.txt", "type": "file"},
        {"name": "in", "type": "directory"},
    ]
    by_size = files.list_directory_with_sizes(path="in", sortBy="size")
    assert [(e["name"], e["size"]) for e in by_size] == [("b.csv", 1), ("new", 0), ("old", 0)]
    deep = {"name": "deep", "type": "directory", "children": []}
    assert files.directory_tree(path="in", excludePatterns=["old"]) == [
        {"name": "b.csv", "type": "file"},
        {"name": "new", "type": "directory", "children": [deep]},
    ]
    assert files.get_file_info(path="in/../a.txt")["size"] == 6
    assert files.list_allowed_directories() == [str(workspace)]


@pytest.mark.usefixtures("tree")
@pytest.mark.parametrize("pattern", ["*.csv", "**/*.csv", ".csv"])
def test_search(files, pattern):
    assert files.search_files(path="in", pattern=pattern) == ["in/b.csv", "in/old/C.CSV"]
    assert files.search_files(path=".", pattern=pattern, excludePatterns=["old"]) == ["in/b.csv"]


@pytest.mark.usefixtures("tree")
def test_move_never_overwrites(files, workspace):
    assert "already exists" in files.refuses("move_file", source="a.txt", destination="in/b.csv")
    assert "into itself" in files.refuses("move_file", source="in", destination="in/x")
    files.move_file(source="a.txt", destination="done/z.txt")
    assert (workspace / "done/z.txt").read_text() == "1\n2\n3\n"
    assert not (workspace / "a.txt").exists()


@pytest.mark.parametrize("way", ["../secret", "{outside}/secret", "file-link", "up/secret"])
def test_no_path_leaves_the_workspace(files, workspace, way):
    secret = workspace.parent / "secret"
    secret.write_text("hidden")
    (workspace / "file-link").symlink_to(secret)
    (workspace / "up").symlink_to(workspace.parent)
    (workspace / "mine").write_text("")
    path = way.format(outside=workspace.parent)
    assert (workspace / path).read_text() == "hidden"

    for tool, arguments in [
        ("read_file", {"path": path}),
        ("read_media_file", {"path": path}),
        ("get_file_info", {"path": path}),
        ("write_file", {"path": path, "content": "x"}),
        ("create_directory", {"path": path}),
        ("move_file", {"source": path, "destination": "here"}),
        ("move_file", {"source": "mine", "destination": path}),
    ]:
        assert "outside the workspace" in files.refuses(tool, **arguments)
    assert files.search_files(path=".", pattern="secret") == []
    assert secret.read_text() == "hidden"


def test_a_link_inside_the_workspace_is_followed(files, workspace):
    (workspace / "a.txt").write_text("text")
    (workspace / "link").symlink_to("a.txt")
    (workspace / "loop").symlink_to("loop")
    assert files.read_file(path="link") == "text"
    assert "symbolic links" in files.refuses("read_file", path="loop")
