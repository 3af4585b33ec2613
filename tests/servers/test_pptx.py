"""The pptx server's files, slides and text. Effects are read back from the saved file."""

import io
import zipfile
from importlib.resources import files

import pytest
from PIL import ImageFont
from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Inches, Pt

from cowork_servers._pptx import shelf

LONG = "Продажи выросли во всех регионах. " * 12


@pytest.fixture
def pptx(connect):
    session = connect("pptx")
    session.create_presentation(id="main")
    session.add_slide(title="First")
    return session


@pytest.fixture
def saved(pptx, workspace):
    def saved():
        pptx.save_presentation(file_path="out")
        return Presentation(workspace / "out.pptx")

    return saved


def runs(shape):
    return [run for paragraph in shape.text_frame.paragraphs for run in paragraph.runs]


def test_decks_are_created_switched_saved_and_opened(pptx, workspace):
    assert pptx.create_presentation()["presentation_id"] == "presentation_1"
    assert pptx.get_presentation_info()["slides"] == []
    assert pptx.switch_presentation(presentation_id="main")["unsaved_changes"]
    assert not list(workspace.iterdir())
    properties = dict.fromkeys(["title", "subject", "author", "keywords", "comments"], "Итоги")
    pptx.set_core_properties(**properties)
    assert not pptx.save_presentation(file_path="a/Deck")["unsaved_changes"]
    assert pptx.open_presentation(file_path="a/Deck.pptx", id="again")["slide_width"] == 13.33
    assert pptx.get_presentation_info()["properties"] == properties
    listed = pptx.list_presentations()
    assert (listed["current"], listed["presentations"][2]["file_path"]) == ("again", "a/Deck.pptx")
    assert pptx.get_server_info().items() >= {"tool_count": 37, "open_presentations": 3}.items()
    assert "in use" in pptx.refuses("create_presentation", id="main")
    assert "main" in pptx.refuses("switch_presentation", presentation_id="other")


def test_a_template_file_is_described_and_copied(pptx, workspace):
    pptx.save_presentation(file_path="house.potx")
    types = zipfile.ZipFile(workspace / "house.potx").read("[Content_Types].xml")
    assert b"template.main" in types
    info = pptx.get_template_file_info(template_path="house.potx")
    assert (info["slides"][0]["title"], info["layouts"]["6"]) == ("First", "Blank")
    assert pptx.create_presentation_from_template(template_path="house.potx")["file_path"] is None
    pptx.save_presentation(file_path="new.pptx")
    assert Presentation(workspace / "new.pptx").slides[0].shapes.title.text == "First"


def test_what_is_no_deck_or_is_outside_the_workspace_is_refused(connect, workspace):
    pptx = connect("pptx")
    assert "No deck is open" in pptx.refuses("add_slide")
    (workspace / "junk.pptx").write_bytes(b"junk")
    assert "not a readable deck" in pptx.refuses("open_presentation", file_path="junk.pptx")
    pptx.create_presentation()
    assert "outside the workspace" in pptx.refuses("save_presentation", file_path="../x.pptx")


def test_only_saved_decks_are_closed_to_make_room(pptx, monkeypatch):
    monkeypatch.setattr(shelf, "MAX_OPEN", 2)
    monkeypatch.setattr(shelf, "MAX_SLIDES", 1)
    pptx.create_presentation(id="idle")
    pptx.create_presentation(id="busy")
    pptx.add_slide()
    assert "slides at most" in pptx.refuses("add_slide")
    open_now = [each["presentation_id"] for each in pptx.list_presentations()["presentations"]]
    assert open_now == ["main", "busy"]
    assert "unsaved changes" in pptx.refuses("create_presentation")


def test_slides_get_layouts_titles_places_and_backgrounds(pptx, saved):
    dark = [[0, 0, 0], [0, 0, 90], [0, 0, 200]]
    added = pptx.add_slide(
        layout_index=6,
        title="Zero",
        position=0,
        background_colors=dark,
        gradient_direction="vertical",
    )
    assert added["slide_index"] == 0
    pptx.add_slide(background_type="solid", color_scheme="warm_red")
    assert "two or more" in pptx.refuses(
        "add_slide", background_type="solid", background_colors=dark
    )
    zero, first, last = saved().slides
    assert (zero.shapes.title.text, zero.slide_layout.name) == ("Zero", "Blank")
    assert [str(s.color.rgb) for s in zero.background.fill.gradient_stops][1:] == [
        "00005A",
        "0000C8",
    ]
    assert zero.background.fill.gradient_angle == 270
    assert zero.element.xpath("//a:overrideClrMapping/@tx1") == ["lt1"]
    assert first.follow_master_background
    assert str(last.background.fill.fore_color.rgb) == "FBEFEA"


def test_masters_and_layouts_are_described(pptx):
    assert pptx.manage_slide_masters(operation="list")["masters"][0]["layout_count"] == 11
    assert pptx.manage_slide_masters(operation="get_layouts")["layouts"][5]["name"] == "Title Only"
    layout = pptx.manage_slide_masters(operation="get_info", layout_index=0)
    assert [each["type"] for each in layout["placeholders"][:2]] == ["center_title", "subtitle"]
    assert pptx.manage_slide_masters(operation="get_info")["placeholders"][0]["width"] == 12
    assert "no master 1" in pptx.refuses(
        "manage_slide_masters", operation="get_info", master_index=1
    )


def test_placeholders_are_filled_and_added_to(pptx, saved):
    body = {"slide_index": 0, "placeholder_idx": 1}
    pptx.add_bullet_points(**body, bullet_points=["Old"])
    pptx.manage_text(slide_index=0, operation="format", shape_index=1, italic=True)
    assert pptx.populate_placeholder(**body, text="A <b>\nB") == {"font_size": 32, "fits": True}
    pptx.add_bullet_points(**body, bullet_points=["\tC", "D"])
    shape = saved().slides[0].placeholders[1]
    levels = [(each.text, each.level) for each in shape.text_frame.paragraphs]
    assert levels == [("A <b>", 0), ("B", 0), ("C", 1), ("D", 0)]
    assert runs(shape)[1].font.italic
    assert "1 (Content" in pptx.refuses(
        "populate_placeholder", **body | {"placeholder_idx": 7}, text=""
    )
    assert "U+0007" in pptx.refuses("populate_placeholder", **body, text="\a")


def test_all_text_is_read_groups_and_notes_included(pptx, saved, workspace):
    pptx.manage_text(slide_index=0, operation="notes", text="Smile")
    pptx.add_table(slide_index=0, rows=1, cols=2, left=1, top=1, width=4, height=1, data=[["a", 1]])
    deck = saved()
    inner = deck.slides[0].shapes.add_group_shape().shapes.add_group_shape()
    inner.shapes.add_textbox(0, 0, Inches(3), Inches(1)).text = "Deep"
    deck.save(workspace / "out.pptx")
    pptx.open_presentation(file_path="out.pptx")
    kinds = [each["kind"] for each in pptx.get_slide_info(slide_index=0)["shapes"]]
    assert kinds == ["text shape", "text shape", "table", "group", "group", "text shape"]
    pptx.manage_text(slide_index=0, operation="format", shape_index=5, text="Deeper")
    text = pptx.extract_slide_text(slide_index=0)
    assert text["shapes"][1:] == [
        {"shape_index": 2, "rows": [["a", "1"]]},
        {"shape_index": 5, "text": "Deeper"},
    ]
    assert pptx.extract_presentation_text() == {"slides": [{"slide_index": 0} | text]}
    whole = pptx.extract_presentation_text(include_slide_info=False)
    assert whole == {"text": "First\na\t1\nDeeper\nSmile"}


def test_a_text_box_is_added_restyled_and_deleted(pptx, saved):
    style = {"font_size": 20, "font_name": "Arial", "bold": True, "underline": True}
    style |= {"color": [255, 0, 0], "bg_color": [0, 0, 255]}
    style |= {"alignment": "Right", "vertical_alignment": "bottom"}
    added = pptx.manage_text(slide_index=0, operation="add", text="Hi", left=11, top=3, **style)
    assert (added["shape_index"], "edge" in added["warning"]) == (2, True)
    box = saved().slides[0].shapes[2]
    font = runs(box)[0].font
    assert (font.size, font.name, font.bold, font.underline) == (Pt(20), "Arial", True, True)
    assert (str(font.color.rgb), str(box.fill.fore_color.rgb)) == ("FF0000", "0000FF")
    assert (box.left, box.top, box.width, box.height) == tuple(map(Inches, (11, 3, 4, 2)))
    assert box.text_frame.paragraphs[0].alignment == PP_ALIGN.RIGHT
    assert box.text_frame.vertical_anchor == MSO_ANCHOR.BOTTOM

    pieces = [{"text": "A ", "bold": False}, {"text": "b\nc"}]
    pptx.manage_text(
        slide_index=0, operation="format_runs", shape_index=2, text_runs=pieces, bold=True
    )
    box = saved().slides[0].shapes[2]
    assert (box.text, [run.font.bold for run in runs(box)]) == ("A b\nc", [False, True, True])
    assert "off the slide" in pptx.refuses(
        "manage_text", slide_index=0, operation="add", text="x", top=8
    )
    pptx.refuses("manage_text", slide_index=0, operation="add", text="x", alignment="up")
    assert pptx.manage_text(slide_index=0, operation="delete", shape_index=2) == {"shape_count": 2}


def test_text_is_fitted_within_the_sizes_given(pptx, saved):
    add = {"slide_index": 0, "operation": "add", "text": LONG}
    check = {"slide_index": 0, "operation": "validate", "shape_index": 2}
    fitted = pptx.manage_text(**add, validation_only=True)
    assert 8 < fitted["font_size"] < 18
    assert pptx.manage_text(**add, auto_fit=False) == {
        "shape_index": 2,
        "font_size": 18,
        "fits": False,
    }
    assert pptx.manage_text(**check, validation_only=True) == fitted
    assert runs(saved().slides[0].shapes[2])[0].font.size is None
    assert pptx.manage_text(**check, min_font_size=16) == {"font_size": 16, "fits": False}
    assert pptx.manage_text(**check, max_font_size=9) == {"font_size": 9, "fits": True}
    assert runs(saved().slides[0].shapes[2])[0].font.size == Pt(9)


def test_a_slides_text_is_optimized_as_asked(pptx, saved, workspace):
    deck = saved()
    deck.slides[0].shapes.add_textbox(0, 0, Inches(4), Inches(2)).text = LONG
    deck.save(workspace / "out.pptx")
    pptx.open_presentation(file_path="out.pptx")

    def optimized(**options):
        results = pptx.optimize_slide_text(slide_index=0, **options)["shapes"]
        frame = saved().slides[0].shapes[2].text_frame
        sizes = [each["font_size"] for each in results]
        return sizes, results[1]["fits"], frame.word_wrap, frame.paragraphs[0].space_after

    off = {"auto_wrap": False, "optimize_spacing": False}
    assert optimized(auto_resize=False, **off) == ([44, 18], False, False, None)
    assert optimized(min_font_size=17, **off) == ([36, 17], False, False, None)
    (title, _), *rest = optimized(max_font_size=30)
    assert (title, rest) == (30, [True, True, Pt(4)])


def test_hyperlinks(pptx, saved):
    where, site = {"slide_index": 0, "shape_index": 0}, "https://ladoga.example"
    pptx.manage_hyperlinks(operation="add", **where, text="irs", url=site)
    pptx.manage_hyperlinks(operation="add", **where, text="More", url=site)
    pptx.manage_hyperlinks(operation="add", **where, url=site)
    pptx.manage_hyperlinks(operation="remove", **where, run_index=1)
    pptx.manage_hyperlinks(operation="update", **where, run_index=4, text="Mail", url="mailto:a@b")
    links = pptx.manage_hyperlinks(operation="list", slide_index=0)["hyperlinks"]
    assert [(each["text"], each["url"]) for each in links] == [("F", site), ("Mail", "mailto:a@b")]
    title = saved().slides[0].shapes.title
    assert (title.text, runs(title)[0].hyperlink.address) == ("First Mail", site)
    assert "https://" in pptx.refuses("manage_hyperlinks", operation="add", **where, url="ladoga")


def test_transitions(pptx, saved):
    def transition(operation, **more):
        return pptx.manage_slide_transitions(slide_index=0, operation=operation, **more)

    transition("set")
    transition("set", transition_type="push", duration=2.5)
    assert transition("get") == {"transition_type": "push", "duration": 2.5}
    root = saved().slides[0].element
    assert [each.tag.rpartition("}")[2] for each in root] == [
        "cSld",
        "clrMapOvr",
        "AlternateContent",
    ]
    assert transition("remove") == transition("get") == {"transition_type": None}


def test_fonts_are_described_and_cut_down(pptx, workspace):
    whole = (files("font_roboto") / "files" / "Roboto-Bold.ttf").read_bytes()
    (workspace / "bold.ttf").write_bytes(whole)
    font = {"font_path": "bold.ttf", "text_content": "Ёж and 語"}
    found = pptx.manage_fonts(operation="analyze", **font)
    assert (found["family"], found["weight"], found["missing"]) == ("Roboto", 700, "語")
    assert "Cyrillic" in found["scripts"]
    advice = pptx.manage_fonts(operation="recommend", presentation_type="creative", **font)
    assert advice["sizes"]["title"] == 44
    pptx.manage_fonts(operation="optimize", output_path="few.ttf", **font)
    few = (workspace / "few.ttf").read_bytes()
    old, new = (ImageFont.truetype(io.BytesIO(each), 2048) for each in (whole, few))
    assert [each for each in "Ёжandw" if old.getlength(each) != new.getlength(each)] == ["w"]
    assert len(few) < len(whole) / 10
    (workspace / "cut.ttf").write_bytes(whole[:500])
    assert "not a readable" in pptx.refuses(
        "manage_fonts", operation="analyze", font_path="cut.ttf"
    )
