"""The desktop, with the real applications. They are slow to start, so each test does much."""

import base64
import io
import time
from pathlib import Path

import docx
import openpyxl
import pytest
from PIL import Image

from cowork_servers import lack_of
from cowork_servers._desktop.keys import chord
from cowork_servers._kit import ToolError
from cowork_servers._web.pages import add_form, add_page

needs_desktop = pytest.mark.skipif(bool(lack_of("desktop")), reason=lack_of("desktop") or "")
TEXT = 'Счёт № 7 — «Ёлка», "as typed" (c) 1/2 $(x) teh. ok ' + "".join(
    map(chr, range(0x410, 0x460))
)
PAGE = """<title>Order</title><form method=post action=/order><input name=item autofocus></form>
<p style="height: 3000px"></p><script>onscroll = () => document.title = "Scrolled"</script>"""


def picture(session):
    [block] = session.call("screenshot").content
    return Image.open(io.BytesIO(base64.b64decode(block.data)))


def await_title(session, title):
    """Chromium renames its window on a timer of its own."""
    deadline = time.monotonic() + 30
    while (titles := [window["title"] for window in session.list_windows()["windows"]]) != [title]:
        assert time.monotonic() < deadline, titles


@needs_desktop
def test_writer_and_calc(connect, workspace):
    docx.Document().save(workspace / "Письмо 1.docx")
    openpyxl.Workbook().save(workspace / "Book.xlsx")
    desktop = connect("desktop")
    empty = picture(desktop)
    assert (empty.size, desktop.list_windows()) == ((1280, 800), {"windows": []})

    assert desktop.open(target="Письмо 1.docx") == {"focused": "Письмо 1.docx - LibreOffice Writer"}
    desktop.type_text(text=f"{TEXT}\r\n\tsecond")
    desktop.press_keys(keys="Shift+Home Ctrl+C ctrl+s")
    assert [p.text for p in docx.Document(workspace / "Письмо 1.docx").paragraphs] == [
        TEXT,
        "\tsecond",
    ]
    assert desktop.read_clipboard() == {"text": "\tsecond"}
    assert picture(desktop).tobytes() != empty.tobytes()

    desktop.open(target="Book.xlsx")
    desktop.type_text(text="apple\t2\nap\t=B1*3\n")
    assert desktop.focus_window(window="writer")["focused"].endswith("Writer")
    assert "2 windows" in desktop.refuses("focus_window", window="LibreOffice")
    assert desktop.open(target="Book.xlsx")["focused"].endswith("Calc")
    assert [window["focused"] for window in desktop.list_windows()["windows"]] == [False, True]
    desktop.click(x=600, y=500)
    desktop.type_text(text="far\n")
    desktop.drag(x=500, y=400, to_x=700, to_y=600)
    desktop.press_keys(keys="ctrl+c ctrl+s")
    assert desktop.read_clipboard()["text"].split() == ["far"]
    sheet = openpyxl.load_workbook(workspace / "Book.xlsx", data_only=True).active
    assert [[cell.value for cell in row] for row in sheet["A1:B2"]] == [["apple", 2], ["ap", 6]]
    assert sorted(path.name for path in workspace.iterdir()) == ["Book.xlsx", "Письмо 1.docx"]


@needs_desktop
def test_chromium_reaches_the_tasks_pages_and_no_file_of_ours(connect, database):
    database.query("CREATE TABLE public.orders (item text)")
    add_page(database, "http://localhost:8080/", PAGE)
    add_form(database, "http://localhost:8080/order", "public.orders", "<title>Placed</title>")
    desktop = connect("desktop", database)
    assert desktop.open(target="http://localhost:8080/")["focused"].endswith("Chromium")
    await_title(desktop, "Order - Chromium")
    desktop.scroll(x=600, y=500, direction="down")
    await_title(desktop, "Scrolled - Chromium")
    desktop.type_text(text="Бумага «А4»\n")
    await_title(desktop, "Placed - Chromium")
    assert database.query("TABLE public.orders") == [{"item": "Бумага «А4»"}]
    for path, seen in (Path("/etc/passwd"), "root:"), (Path(__file__), "ERR_FILE_NOT_FOUND"):
        desktop.press_keys(keys="ctrl+l")
        desktop.type_text(text=f"{path.as_uri()}\n")
        desktop.click(x=100, y=700)
        desktop.press_keys(keys="ctrl+a ctrl+c")
        assert seen in desktop.read_clipboard()["text"]


def test_a_bad_call_is_refused_before_anything_starts(connect):
    desktop = connect("desktop")
    for tool, arguments, message in (
        ("open", {"target": "absent.docx"}, "absent.docx"),
        ("open", {"target": "../out.xlsx"}, "outside the workspace"),
        ("open", {"target": "run.sh"}, "a file ending in .docx"),
        ("open", {"target": "http://localhost:8099/"}, "cannot be reached"),
        ("click", {"x": 1280, "y": 0}, "1280"),
        ("type_text", {"text": "a" * 2001}, "at most 2,000"),
        ("type_text", {"text": "a\x1b"}, "control character"),
        ("press_keys", {"keys": "ctrl+s exec"}, "There is no key 'exec'"),
        ("press_keys", {"keys": " "}, "from 1 to 50 keys"),
    ):
        assert message in desktop.refuses(tool, **arguments)


def test_spellings_of_keys():
    assert chord("Control+Shift+PageDown") == ["ctrl", "shift", "Page_Down"]
    assert [chord(each) for each in ("+", "ctrl++", "ArrowUp")] == [
        ["0x2b"],
        ["ctrl", "0x2b"],
        ["Up"],
    ]
    with pytest.raises(ToolError, match="only the last key"):
        chord("a+b")
