"""The pptx server's tables, charts, shapes, pictures, templates and schemes."""

import base64
import io
import zipfile

import openpyxl
import pytest
from PIL import Image
from pptx import Presentation
from pptx.enum.chart import XL_LEGEND_POSITION
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Inches, Pt

from cowork_servers._pptx.charts import TYPES

BOX = {"slide_index": 0, "left": 1, "top": 2, "width": 6, "height": 3}
DATA = {"categories": ["1", "2"], "series_names": ["=A1"], "series_values": [[10, 2.5]]}


@pytest.fixture
def pptx(connect, workspace):
    Image.new("RGB", (192, 96), (200, 100, 50)).save(workspace / "photo.png")
    session = connect("pptx")
    session.create_presentation()
    session.add_slide(layout_index=5, title="First")
    return session


@pytest.fixture
def slides(pptx, workspace):
    def slides():
        pptx.save_presentation(file_path="out.pptx")
        return Presentation(workspace / "out.pptx").slides

    return slides


def font(holder):
    return holder.text_frame.paragraphs[0].runs[0].font


def fill(holder):
    return str(holder.fill.fore_color.rgb)


def test_a_table_is_added_and_a_cell_changed(pptx, slides):
    looks = {
        "header_bg_color": [0, 0, 90],
        "body_bg_color": [250, 250, 0],
        "border_color": [1, 2, 3],
    }
    data = [["Город", "Sum"], ["Казань"]]
    pptx.add_table(
        **BOX, rows=2, cols=2, data=data, header_font_size=20, body_font_size=15, **looks
    )
    pptx.add_table(**BOX, rows=1, cols=1, header_row=False)
    assert "needs 2 rows" in pptx.refuses("add_table", **BOX, rows=1, cols=2, data=data)
    cell = {"slide_index": 0, "shape_index": 1, "row": 1, "col": 1}
    pptx.format_table_cell(**cell, text="12")
    style = {"font_size": 9, "font_name": "Arial", "bold": True, "italic": True, "color": [9, 9, 9]}
    style |= {"bg_color": [0, 255, 0], "alignment": "right", "vertical_alignment": "top"}
    pptx.format_table_cell(**cell | {"col": 0}, **style)
    assert "no row 2" in pptx.refuses("format_table_cell", **cell | {"row": 2})
    assert "[1, 2]" in pptx.refuses("format_table_cell", **cell | {"shape_index": 0})

    _, first, second = slides()[0].shapes
    head, _, city, total = first.table.iter_cells()
    assert (fill(head), font(head).size, str(font(head).color.rgb)) == ("00005A", Pt(20), "FFFFFF")
    assert (total.text, fill(total), font(total).size) == ("12", "FAFA00", Pt(15))
    assert (city.text, fill(city), city.vertical_anchor) == ("Казань", "00FF00", MSO_ANCHOR.TOP)
    assert city.text_frame.paragraphs[0].alignment == PP_ALIGN.RIGHT
    set_to = font(city)
    assert (set_to.size, set_to.name, set_to.bold, set_to.italic) == (Pt(9), "Arial", True, True)
    assert first.element.xpath(".//a:lnB//a:srgbClr/@val") == ["010203"] * 4
    assert (first.table.first_row, second.table.first_row) == (True, False)


def test_shapes_and_connectors(pptx, slides):
    looks = {"fill_color": [1, 1, 1], "line_color": [2, 2, 2], "line_width": 3, "font_size": 30}
    pptx.add_shape(**BOX, shape_type="star", text="Go", font_color=[3, 3, 3], **looks)
    ends = {"start_x": 5, "start_y": 1, "end_x": 2, "end_y": 4}
    pptx.add_connector(slide_index=0, connector_type="elbow", line_width=2, color=[4, 4, 4], **ends)
    assert "closest" in pptx.refuses("add_shape", **BOX, shape_type="rectangel")
    _, star, line = slides()[0].shapes
    assert (star.auto_shape_type, star.text, fill(star)) == (MSO_SHAPE.STAR_5_POINT, "Go", "010101")
    assert (str(star.line.color.rgb), star.line.width) == ("020202", Pt(3))
    assert (font(star).size, str(font(star).color.rgb)) == (Pt(30), "030303")
    assert (line.begin_x, line.begin_y, line.end_x, line.end_y) == tuple(map(Inches, ends.values()))
    assert (line.line.width, str(line.line.color.rgb)) == (Pt(2), "040404")
    assert line.element.xpath(".//a:prstGeom/@prst") == ["bentConnector3"]


def test_every_type_of_chart_holds_its_data_and_takes_new(pptx, slides):
    for at, kind in enumerate(TYPES, 1):
        pptx.add_chart(
            **BOX, **DATA, chart_type=kind, has_data_labels=True, color_scheme="warm_red"
        )
        new = {"categories": ["3"], "series_data": [{"name": "B", "values": [at]}]}
        pptx.update_chart_data(slide_index=0, shape_index=at, **new)
    charts = [shape.chart for shape in list(slides()[0].shapes)[1:]]
    assert [chart.chart_type for chart in charts] == list(TYPES.values())
    for at, chart in enumerate(charts, 1):
        assert [(each.name, list(each.values)) for each in chart.series] == [("B", [at])]
        assert chart.element.xpath(".//c:ser/c:dLbls/c:showVal/@val") == ["1"]
        assert "B8382E" in chart.element.xpath(".//c:ser//a:srgbClr/@val")


def test_a_chart_has_its_captions_and_a_workbook_whose_text_is_text(pptx, slides, workspace):
    captions = {"title": "Sales", "x_axis_title": "Month", "y_axis_title": "RUB"}
    pptx.add_chart(**BOX, **DATA, chart_type="bar", legend_position="top", **captions)
    pptx.add_chart(**BOX, **DATA, chart_type="pie", has_legend=False)
    assert "2 values for 1" in pptx.refuses(
        "add_chart", **BOX, **DATA | {"categories": ["x"]}, chart_type="bar"
    )
    assert "no axes" in pptx.refuses("add_chart", **BOX, **DATA, chart_type="pie", **captions)
    bar, pie = (shape.chart for shape in list(slides()[0].shapes)[1:])
    titles = bar.chart_title, bar.category_axis.axis_title, bar.value_axis.axis_title
    assert [each.text_frame.text for each in titles] == list(captions.values())
    assert (bar.legend.position, pie.has_legend) == (XL_LEGEND_POSITION.TOP, False)
    book = openpyxl.load_workbook(io.BytesIO(bar.part.chart_workbook.xlsx_part.blob))
    assert list(book.active.values) == [(None, "=A1"), ("1", 10), ("2", 2.5)]
    assert (book.active["B1"].data_type, str(book.properties.modified)) == (
        "s",
        "2026-03-10 06:00:00",
    )
    assert pptx.extract_slide_text(slide_index=0)["shapes"][1]["rows"][1:] == [
        ["1", 10],
        ["2", 2.5],
    ]

    for _ in range(2):
        pptx.manage_text(slide_index=0, operation="delete", shape_index=1)
    slides()
    assert not [
        name for name in zipfile.ZipFile(workspace / "out.pptx").namelist() if "chart" in name
    ]


def test_the_same_calls_give_the_same_bytes(connect, workspace):
    for name in ("a", "b"):
        pptx = connect("pptx")
        pptx.auto_generate_presentation(topic="Q1", slide_count=3)
        pptx.save_presentation(file_path=name)
    assert (workspace / "a.pptx").read_bytes() == (workspace / "b.pptx").read_bytes()
    assert str(Presentation(workspace / "a.pptx").core_properties.modified) == "2026-03-10 06:00:00"


def test_pictures_are_placed_in_proportion(pptx, slides, workspace):
    add = {"slide_index": 0, "operation": "add", "image_source": "photo.png"}
    encoded = base64.b64encode((workspace / "photo.png").read_bytes()).decode()
    pptx.manage_image(**add, left=3, top=2)
    pptx.manage_image(**add | {"image_source": encoded}, source_type="base64", height=3)
    pptx.manage_image(**add, width=1, height=1, saturation=0, output_path="gray.jpg")
    (workspace / "text.png").write_text("text")
    assert "not a readable picture" in pptx.refuses(
        "manage_image", **add | {"image_source": "text.png"}
    )
    _, *pictures = slides()[0].shapes
    sides = [(p.left.inches, p.top.inches, p.width.inches, p.height.inches) for p in pictures]
    assert sides == [(3, 2, 2, 1), (1, 1, 6, 3), (1, 1, 1, 1)]
    assert len(set(Image.open(io.BytesIO(pictures[2].image.blob)).getpixel((0, 0)))) == 1
    with Image.open(workspace / "gray.jpg") as copy:
        assert copy.format == "JPEG"


def test_each_way_to_retouch_changes_the_pixels(pptx, workspace):
    Image.effect_mandelbrot((32, 32), (-2, -1, 1, 1), 20).convert("RGB").save(workspace / "m.png")
    ways = [{}, {"brightness": 2}, {"contrast": 2}, {"sharpness": 3}, {"blur_radius": 2}]
    ways += [{"filter_type": "emboss"}, {"enhancement_style": "soft"}]
    results = set()
    for way in ways:
        made = pptx.manage_image(slide_index=0, operation="enhance", image_source="m.png", **way)
        results.add((workspace / made["output_path"]).read_bytes())
    assert len(results) == len(ways)
    assert len(pptx.get_slide_info(slide_index=0)["shapes"]) == 1


def test_picture_effects_are_stored_once_and_in_the_order_of_the_format(pptx, slides):
    pptx.manage_image(slide_index=0, operation="add", image_source="photo.png")
    where = {"slide_index": 0, "shape_index": 1}
    pptx.apply_picture_effects(**where, effects={"bevel": {}, "soft_edges": {}, "shadow": {}})
    effects = {"shadow": {"distance": 10}, "glow": {}, "reflection": {}, "border": {}, "filter": {}}
    effects |= {"rotation": {"rotation": 15}, "transparency": {"transparency": 0.25}}
    pptx.apply_picture_effects(**where, effects=effects)
    pptx.refuses("apply_picture_effects", **where, effects={"sparkle": {}})
    picture = slides()[0].shapes[1]

    def tags(path):
        return [each.tag.rpartition("}")[2] for each in picture.element.xpath(path)]

    assert tags("p:spPr/*") == ["xfrm", "prstGeom", "ln", "effectLst", "sp3d"]
    assert tags(".//a:effectLst/*") == ["glow", "outerShdw", "reflection", "softEdge"]
    assert tags(".//a:blip/*") == ["grayscl", "alphaModFix"]
    assert picture.element.xpath(".//@amt | .//a:outerShdw/@dist") == ["75000", "127000"]
    assert picture.rotation == 15


def test_every_template_shows_what_its_roles_are_given(pptx):
    steps = []
    for template in pptx.list_slide_templates():
        roles = pptx.get_template_info(template_id=template["template_id"])["roles"]
        assert list(roles) == template["roles"]
        texts = {role: f"A|{role}\n1|2" for role in roles if role != "image"}
        images = {role: "photo.png" for role in roles if role == "image"}
        steps.append({"template_id": template["template_id"], "content": texts, "images": images})
    pptx.create_presentation_from_templates(template_sequence=steps, presentation_title="All")
    assert pptx.get_presentation_info()["properties"]["title"] == "All"
    for at, step in enumerate(steps, 1):
        shapes = pptx.get_slide_info(slide_index=at)["shapes"]
        shown = str([(each.get("text"), each.get("rows")) for each in shapes])
        assert all(role in shown for role in step["content"])
        assert sum(each["kind"] == "picture" for each in shapes) == len(step["images"])


def test_a_template_replaces_only_an_earlier_template(pptx, slides):
    pptx.manage_text(slide_index=0, operation="add", text="Mine")
    pptx.apply_slide_template(
        slide_index=0, template_id="bullet_list", content_mapping={"content": "Old"}
    )
    table = {"table": "| A | B |\n|---|---|\n| 1 | 2 |"}
    result = pptx.apply_slide_template(
        slide_index=0,
        template_id="data_table_slide",
        content_mapping=table,
        color_scheme="warm_red",
    )
    assert "caption" in result["empty_roles"]
    text = pptx.extract_presentation_text(include_slide_info=False)["text"]
    assert text == "First\nMine\nA\tB\n1\t2"
    pictured = {"template_id": "text_with_image", "image_paths": {"image": "photo.png"}}
    pptx.create_slide_from_template(**pictured, layout_index=6, content_mapping={"title": "Two"})
    first, second = slides()
    assert fill(first.shapes[-1].table.cell(0, 0)) == "B8382E"
    assert (second.slide_layout.name, second.shapes.title.text) == ("Blank", "Two")
    assert second.shapes[-1].image.size == (192, 96)


def test_a_sequence_with_one_fault_adds_nothing(pptx):
    steps = [
        {"template_id": "title_slide"},
        {"template_id": "bullet_list", "content": {"body": "x"}},
    ]
    for deck in (None, "new"):
        said = pptx.refuses(
            "create_presentation_from_templates", template_sequence=steps, presentation_id=deck
        )
        assert "title, content" in said
    assert [each["slide_count"] for each in pptx.list_presentations()["presentations"]] == [1]


def test_an_outline_has_headings_and_no_made_up_content(pptx):
    made = pptx.auto_generate_presentation(topic="Sleep", slide_count=3, presentation_id="a")
    assert [each["title"] for each in made["slides"]] == ["Sleep", "Summary", "Results"]
    chart = pptx.extract_slide_text(slide_index=2)["shapes"][1]
    assert chart["rows"] == [["", "Series"], ["Category", None]]
    other = {"presentation_type": "academic", "include_charts": False, "include_images": True}
    made = pptx.auto_generate_presentation(topic="T", slide_count=8, presentation_id="b", **other)
    assert [(each["title"], each["layout"]) for each in made["slides"][1:3]] == [
        ("Question", "Two Content"),
        ("Findings", "Title and Content"),
    ]
    assert made["slide_count"] == 8


def test_a_scheme_recolours_what_is_asked(pptx, slides, workspace):
    def design(operation, scheme, **more):
        pptx.apply_professional_design(operation=operation, color_scheme=scheme, **more)
        title, shape, chart, table = slides()[0].shapes
        colors = font(title).color.rgb, fill(shape), fill(chart.chart.series[0].format)
        return [*map(str, colors), fill(table.table.cell(0, 0))]

    pptx.add_shape(**BOX, shape_type="oval")
    pptx.add_chart(**BOX, **DATA, chart_type="column")
    pptx.add_table(**BOX, rows=1, cols=1)
    red = ["561C1C", "B8382E", "B8382E", "B8382E"]
    assert design("theme", "warm_red") == red
    assert design("theme", "elegant_green", apply_to_existing=False) == red
    assert b"2A7A57" in zipfile.ZipFile(workspace / "out.pptx").read("ppt/theme/theme1.xml")
    some = {"slide_index": 0, "enhance_title": False, "enhance_charts": False}
    assert design("enhance", "modern_blue", **some) == ["561C1C", "1F66B8", "B8382E", "1F66B8"]
    rest = {"slide_index": 0, "enhance_shapes": False, "enhance_content": False}
    assert design("enhance", "corporate_gray", **rest) == ["2B3038", "1F66B8", "4F5B6B", "1F66B8"]

    design("professional_slide", "warm_red", slide_type="title", title="Cover", content=["By us"])
    cover = slides()[1]
    assert (cover.slide_layout.name, cover.shapes.title.text) == ("Title Slide", "Cover")
    assert cover.shapes[-1].text == "By us"
    schemes = pptx.apply_professional_design(operation="get_schemes")["schemes"]
    assert schemes["warm_red"]["accents"][0] == [184, 56, 46]
