"""Files are reopened with python-docx, and PDFs with pypdf."""

import io
import zipfile
from datetime import UTC, datetime

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Pt, RGBColor
from lxml import etree
from PIL import Image

W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}


class Report:
    """The tools, bound to one new file, and that file as other programs see it."""

    def __init__(self, session, path):
        self.session, self.path = session, path
        session.create_document(filename=path.stem, title="Итоги", author="Finance")

    def __getattr__(self, tool):
        return lambda **given: getattr(self.session, tool)(filename=self.path.name, **given)

    def refuses(self, tool, /, **arguments):
        before = self.path.read_bytes()
        message = self.session.refuses(tool, filename=self.path.name, **arguments)
        assert self.path.read_bytes() == before
        return message

    def write(self, *texts):
        document = self.open()
        for text in texts:
            if text.startswith("#"):
                document.add_heading(text.lstrip("#"), text.count("#"))
            else:
                document.add_paragraph(text)
        document.save(self.path)

    def open(self):
        return docx.Document(str(self.path))

    def texts(self):
        return [paragraph.text for paragraph in self.open().paragraphs]

    def xml(self, path, part="document"):
        with zipfile.ZipFile(self.path) as package:
            return etree.fromstring(package.read(f"word/{part}.xml")).xpath(path, namespaces=W)

    def rewrite(self, part, old, new):
        with zipfile.ZipFile(self.path) as package:
            members = {name: package.read(name) for name in package.namelist()}
        assert old.encode() in members[part]
        members[part] = members[part].replace(old.encode(), new.encode())
        with zipfile.ZipFile(self.path, "w") as package:
            for name, data in members.items():
                package.writestr(name, data)

    def pdf(self):
        self.convert_to_pdf()
        return pypdf.PdfReader(self.path.with_suffix(".pdf"))


@pytest.fixture
def word(connect):
    return connect("word")


@pytest.fixture
def report(word, workspace):
    return Report(word, workspace / "Report.docx")


@pytest.fixture
def picture(workspace):
    Image.new("RGB", (200, 100), "red").save(workspace / "chart.png")


class TestFiles:
    def test_create_uses_the_worlds_time(self, report):
        properties = report.open().core_properties
        assert (properties.title, properties.author) == ("Итоги", "Finance")
        assert properties.created == properties.modified == datetime(2026, 3, 10, 6, tzinfo=UTC)

    def test_create_never_overwrites(self, report, word):
        assert "already exists" in report.refuses("create_document")
        assert "file name" in word.refuses("create_document", filename="")
        assert "outside the workspace" in word.refuses("create_document", filename="../a")
        assert "too long" in word.refuses("create_document", filename="a", title="x" * 256)

    def test_copy_and_list(self, report, word, workspace):
        word.copy_document(source_filename="Report")
        word.copy_document(source_filename="Report", destination_filename="old/May")
        (workspace / "notes.txt").touch()
        assert (workspace / "old/May.docx").read_bytes() == report.path.read_bytes()
        assert "already exists" in word.refuses("copy_document", source_filename="Report")
        names = [each["filename"] for each in word.list_available_documents()]
        assert names == ["Report.docx", "Report_copy.docx"]
        assert word.list_available_documents(directory="old") == [
            {"filename": "old/May.docx", "size": report.path.stat().st_size}
        ]

    @pytest.mark.usefixtures("picture")
    def test_the_same_calls_give_the_same_bytes(self, word, workspace):
        for name in "ab":
            word.create_document(filename=name)
            word.add_picture(filename=name, image_path="chart.png")
            word.protect_document(filename=name, password="secret")
            word.convert_to_pdf(filename=name)
        for kind in ("docx", "pdf"):
            assert (workspace / f"a.{kind}").read_bytes() == (workspace / f"b.{kind}").read_bytes()
        with zipfile.ZipFile(workspace / "a.docx") as package:
            assert {member.date_time[0] for member in package.infolist()} == {1980}

    def test_missing_and_damaged_files(self, report, word):
        assert "holds: Report.docx" in word.refuses("get_document_text", filename="Other")
        report.rewrite("word/settings.xml", "w:settings", "w:other")
        assert "damaged" in report.refuses("customize_footnote_style")
        report.rewrite("word/styles.xml", "</w:styles>", "")
        assert "not a readable Word document" in report.refuses("add_paragraph", text="a")
        report.path.write_text("plain")
        assert "not a readable Word document" in report.refuses("get_document_text")

    def test_a_document_with_nothing_but_a_body(self, report):
        document = report.open()
        document.part.rels.clear()
        document.element.body.clear()
        links = document.part.package.rels
        for key in [key for key, link in links.items() if link.target_part is not document.part]:
            del links[key]
        document.save(report.path)
        assert "modified" not in report.get_document_info()
        report.add_heading(text="Plan")
        report.add_paragraph(text="Step", style="List Bullet")
        report.add_table(rows=1, cols=1)
        report.add_footnote_to_document(paragraph_index=1, footnote_text="Soon")
        document = report.open()
        assert [p.style.name for p in document.paragraphs] == ["Heading 1", "List Bullet"]
        assert document.tables[0].style.name == "Table Grid"
        assert report.xml("//w:numId/@w:val") == report.xml("//@w:numId", "numbering") == ["1"]
        assert set(report.xml("//w:basedOn/@w:val", "styles")) == {"Normal", "TableNormal"}
        assert "Soon" in report.pdf().pages[0].extract_text()


class TestReading:
    @pytest.fixture(autouse=True)
    def content(self, report):
        report.write("#Sales")
        report.add_table(rows=2, cols=2, data=[["Region", "Net\nsales"], ["North", 12.5]])
        report.write("Wholesales rose.")

    def test_text_is_in_document_order(self, report):
        assert report.get_document_text() == (
            "Sales\nRegion\tNet sales\nNorth\t12.5\nWholesales rose."
        )

    def test_info_outline_paragraph_and_xml(self, report):
        info = report.get_document_info()
        assert (info["word_count"], info["paragraph_count"], info["table_count"]) == (8, 2, 1)
        outline = report.get_document_outline()
        assert outline["paragraphs"][0] == {"index": 0, "style": "Heading 1", "text": "Sales"}
        [found] = outline["tables"]
        assert (found["after_paragraph"], found["first_row"]) == (0, ["Region", "Net\nsales"])
        assert report.get_paragraph_text_from_document(paragraph_index=1) == {
            "index": 1,
            "text": "Wholesales rose.",
            "style": "Normal",
            "is_heading": False,
        }
        assert "<w:t>North</w:t>" in report.get_document_xml()

    def test_find(self, report):
        cell, paragraph = report.find_text_in_document(text_to_find="sales")["matches"]
        assert (cell["table_index"], cell["row_index"], cell["col_index"]) == (0, 0, 1)
        assert (paragraph["paragraph_index"], paragraph["position"]) == (1, 5)
        words = report.find_text_in_document(
            text_to_find="SALES", match_case=False, whole_word=True
        )
        assert [match["context"] for match in words["matches"]] == ["Sales", "Net\nsales"]
        report.write("z" * 130)
        assert report.find_text_in_document(text_to_find="z")["remaining"] == 30

    def test_content_controls_links_and_tracked_changes(self, report):
        document = report.open()
        wrapped = f"""<w:sdt {nsdecls("w")}><w:sdtContent><!-- note --><w:p>
            <w:moveFrom><w:r><w:t>old </w:t></w:r></w:moveFrom>
            <w:ins><w:r><w:t>new</w:t></w:r></w:ins>
            <w:hyperlink><w:r><w:t>link</w:t></w:r></w:hyperlink></w:p></w:sdtContent></w:sdt>"""
        document.element.body.insert(0, parse_xml(wrapped))
        document.save(report.path)
        assert report.get_document_text().startswith("newlink\nSales")

    def test_comments(self, report):
        assert report.get_comments_by_author(author="Legal") == []
        document = report.open()
        heading, last = (paragraph.runs[0] for paragraph in document.paragraphs)
        document.add_comment([heading, last], "All of it", author="Legal")
        document.add_comment(last, "By how much?", author="Audit")
        document.save(report.path)
        whole, question = report.get_all_comments()
        assert len(whole["places"]) == 6
        assert (question["text"], question["commented_text"]) == ("By how much?", last.text)
        assert report.get_comments_by_author(author="audit") == [question]
        assert "Audit, Legal" in report.refuses("get_comments_by_author", author="Sales")
        assert report.get_comments_for_paragraph(paragraph_index=0) == [whole]
        assert report.get_comments_for_paragraph(paragraph_index=1) == [whole, question]
        report.delete_paragraph(paragraph_index=1)
        assert len(report.open().comments) == 0
        assert not report.xml("//w:commentRangeStart")


class TestWriting:
    def test_paragraph(self, report):
        look = {"font_name": "Arial", "font_size": 14, "bold": True, "italic": False}
        report.add_paragraph(text=" <a> & б\n\t", style="quote", color="#1f4e79", **look)
        [paragraph] = report.open().paragraphs
        font = paragraph.runs[0].font
        assert (paragraph.text, paragraph.style.name) == (" <a> & б\n\t", "Quote")
        assert (font.name, font.size, font.bold, font.italic) == ("Arial", Pt(14), True, False)
        assert font.color.rgb == RGBColor(0x1F, 0x4E, 0x79)
        order = [etree.QName(each).localname for each in report.xml("//w:rPr/*")]
        assert order == ["rFonts", "b", "i", "color", "sz"]

    def test_headings_and_page_break(self, report):
        report.add_heading(text="Year", level=0)
        report.add_page_break()
        report.add_heading(text="May", level=2, border_bottom=True, italic=True)
        title, _, heading = report.open().paragraphs
        assert (title.style.name, heading.style.name) == ("Title", "Heading 2")
        assert heading.runs[0].italic
        assert report.xml("//w:p[2]//w:br/@w:type | //w:p[3]//w:bottom/@w:val") == [
            "page",
            "single",
        ]

    def test_insert_near_text(self, report):
        report.write("Costs rose", "#Costs")
        report.insert_line_or_paragraph_near_text(target_text="Costs", line_text="Body")
        report.insert_header_near_text(
            target_text="rose", header_title="Top", position="before", header_style="Heading 2"
        )
        report.add_paragraph(text="One", style="List Bullet")
        report.insert_line_or_paragraph_near_text(target_paragraph_index=4, line_text="Two")
        assert [(p.text, p.style.name) for p in report.open().paragraphs] == [
            ("Top", "Heading 2"),
            ("Costs rose", "Normal"),
            ("Costs", "Heading 1"),
            ("Body", "Normal"),
            ("One", "List Bullet"),
            ("Two", "List Bullet"),
        ]

    @pytest.mark.parametrize(("kind", "numerals"), [("bullet", "bullet"), ("number", "decimal")])
    def test_lists_are_real(self, report, kind, numerals):
        report.write("Steps", "End")
        report.insert_numbered_list_near_text(
            target_text="Steps", list_items=["a", "b"], bullet_type=kind
        )
        assert report.texts() == ["Steps", "a", "b", "End"]
        first, second = report.xml("//w:numId/@w:val")
        shape = f"//w:abstractNum[@w:abstractNumId=//w:num[@w:numId={first}]/*/@w:val]"
        assert first == second
        assert report.xml(f"{shape}/w:lvl[1]/w:numFmt/@w:val", "numbering") == [numerals]
        assert not report.xml("//w:num/following-sibling::w:abstractNum", "numbering")

    def test_numbers_start_again_under_each_heading(self, report):
        for between in ("#First", "An aside", "#Second"):
            report.write(between)
            report.add_paragraph(text="item", style="List Number")
        one, two, again = report.xml("//w:numId/@w:val")
        assert one == two != again

    @pytest.mark.usefixtures("picture")
    def test_picture(self, report):
        report.add_picture(image_path="chart.png", width=3)
        [shape] = report.open().inline_shapes
        assert (shape.width, shape.height) == (Inches(3), Inches(1.5))
        assert "22 inches" in report.refuses("add_picture", image_path="chart.png", width=1e308)
        assert "not a readable picture" in report.refuses("add_picture", image_path="Report.docx")

    def test_custom_style(self, report):
        report.create_custom_style(style_name="Вывод", bold=True, color="red", base_style="Quote")
        report.add_paragraph(text="a", style="Вывод")
        style = report.open().paragraphs[0].style
        assert (style.name, style.base_style.name, style.font.bold) == ("Вывод", "Quote", True)
        assert "taken" in report.refuses("create_custom_style", style_name="вывод")


class TestProtection:
    def test_a_protected_document_is_read_only(self, report):
        report.write("Final")
        report.protect_document(password="пароль")
        assert report.xml("//w:documentProtection/@w:edit", "settings") == ["readOnly"]
        assert report.get_document_info()["protected"]
        assert "is protected" in report.refuses("add_paragraph", text="More")
        assert "is protected" in report.refuses("protect_document", password="other")
        assert "not the password" in report.refuses("unprotect_document", password="other")
        report.unprotect_document(password="пароль")
        report.add_paragraph(text="More")
        assert report.texts() == ["Final", "More"]

    def test_a_hash_made_by_another_program(self, report):
        lock = (
            '<w:documentProtection w:edit="readOnly" w:enforcement="1" w:cryptAlgorithmSid="14" '
            'w:cryptSpinCount="100000" w:salt="ouz9XiaimAE4pO6OOtk28g==" w:hash="i0n8VS6iu1JkFdcyi'
            'nogmBaJ/eQs0vwizOKv38ou83lAPksn1Vm9gtXOw6QpNAU8qVagVXcTZl+q/6tOiYQK0g=="/>'
        )
        report.rewrite("word/settings.xml", "<w:defaultTabStop", f"{lock}<w:defaultTabStop")
        report.unprotect_document(password="password")
        assert not report.xml("//w:documentProtection", "settings")


class TestPdf:
    @pytest.mark.usefixtures("picture")
    def test_content(self, report):
        report.write("#Отчёт", "<img src='x'/> 1 200 ₽")
        report.add_footnote_after_text(search_text="200", footnote_text="Без НДС")
        report.insert_numbered_list_near_text(
            target_text="img", list_items=["one", "two"], bullet_type="number"
        )
        report.add_page_break()
        report.add_table(rows=1, cols=2, data=[["North", "12.5"]])
        report.add_picture(image_path="chart.png")
        pdf = report.pdf()
        first, second = (" ".join(page.extract_text().split()) for page in pdf.pages)
        assert first == "Отчёт <img src='x'/> 1 200[1] ₽ 1. one 2. two"
        assert second == "North 12.5 1 Без НДС"
        [image] = pdf.pages[1].images
        assert Image.open(io.BytesIO(image.data)).size == (200, 100)
        assert pdf.metadata.title == "Итоги"
        assert pdf.metadata.creation_date == datetime(2026, 3, 10, 6, tzinfo=UTC)

    def test_long_tables_repeat_their_header_and_pages_are_numbered(self, report):
        report.add_table(rows=60, cols=1, data=[["Head"], *([f"r{n}"] for n in range(59))])
        report.highlight_table_header(table_index=0)
        document = report.open()
        field = (
            f'<w:fldSimple {nsdecls("w")} w:instr=" PAGE "><w:r><w:t>9</w:t></w:r></w:fldSimple>'
        )
        document.sections[0].footer.paragraphs[0]._p.append(parse_xml(field))
        document.save(report.path)
        pages = [page.extract_text().split() for page in report.pdf().pages]
        assert [words[:2] for words in pages] == [["1", "Head"], ["2", "Head"]]
        assert [word for words in pages for word in words[2:]] == [f"r{n}" for n in range(59)]

    def test_what_cannot_be_shown_is_said(self, report, workspace):
        report.write("a 漢")
        assert "cannot show these characters: 漢" in report.convert_to_pdf(output_filename="out/a")
        assert (workspace / "out/a.pdf").read_bytes().startswith(b"%PDF")
        report.write("long " * 5000)
        assert "Split the document" in report.refuses("convert_to_pdf")


CELL = {"table_index": 0, "row_index": 0, "col_index": 0}
REFUSALS = [
    ("add_paragraph", {"text": "a\x0b"}, "U+000B"),
    ("add_paragraph", {"text": "a", "style": "Qoute"}, "Quote"),
    ("add_paragraph", {"text": "a", "style": "Table Grid"}, "no paragraph style"),
    ("add_paragraph", {"text": "a", "color": "sunset"}, "hex RGB"),
    ("add_paragraph", {"text": "a", "font_size": 0}, "from 1 to 1638"),
    ("add_heading", {"text": "a", "level": 10}, "from 1 to 9"),
    ("add_table", {"rows": 10**9, "cols": 2}, "10,000 cells"),
    ("add_table", {"rows": 1, "cols": 1, "data": [["a"], ["b", "c"]]}, "rows=2 and cols=2"),
    ("insert_header_near_text", {"header_title": "a"}, "target_text"),
    ("insert_header_near_text", {"target_text": "Intro"}, "header_title"),
    ("insert_line_or_paragraph_near_text", {"target_text": "?", "line_text": "a"}, "No paragraph"),
    ("insert_numbered_list_near_text", {"target_text": "Intro"}, "list_items"),
    ("delete_paragraph", {"paragraph_index": -1}, "from 0 to 0"),
    ("search_and_replace", {"find_text": "", "replace_text": "a"}, "empty"),
    ("search_and_replace", {"find_text": "intro", "replace_text": "a"}, "Letter case"),
    ("format_text", {"paragraph_index": 0, "start_pos": 0, "end_pos": 6, "bold": True}, "<= 5"),
    ("format_table", {"table_index": 1, "border_style": "none"}, "no table 1"),
    ("format_table", {"table_index": 0, "border_style": "wavy"}, "double"),
    ("format_table", {"table_index": 0, "shading": ["red"] * 4}, "3 at most"),
    ("format_table_cell_text", CELL | {"col_index": 3, "bold": True}, "no column 3"),
    (
        "merge_table_cells_vertical",
        {"table_index": 0, "col_index": 0, "start_row": 2, "end_row": 0},
        "start before",
    ),
    ("set_table_cell_padding", CELL | {"top": -1}, "out of range"),
    ("set_table_width", {"table_index": 0, "width": 1e308}, "out of range"),
    ("set_table_column_widths", {"table_index": 0, "widths": [9] * 4}, "1 to 3 widths"),
    ("add_footnote_robust", {"paragraph_index": 0}, "empty"),
    ("add_footnote_robust", {"footnote_text": "a"}, "Give either"),
    ("delete_footnote_robust", {"footnote_id": 0}, "no footnote"),
    ("protect_document", {"password": ""}, "empty"),
    ("unprotect_document", {"password": "a"}, "not protected"),
]


def test_refusals_say_why_and_change_nothing(report):
    report.add_table(rows=3, cols=3)
    report.write("Intro")
    for tool, arguments, advice in REFUSALS:
        assert advice in report.refuses(tool, **arguments), tool
