"""Between a workbook and the bytes of its file."""

import io
import re
from datetime import UTC, datetime
from typing import Any
from zipfile import ZipFile, ZipInfo

from lxml import etree
from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.constants import ARC_CORE, ARC_WORKBOOK, REL_NS
from openpyxl.xml.functions import fromstring

from cowork_servers._excel.areas import MAX_CELLS, Area
from cowork_servers._excel.internals import KeptChart, cells_of, charts_of
from cowork_servers._kit import ToolError
from cowork_servers._kit.office import opening

_KIND = ".xlsx workbook"
_SPAN = re.compile(rb"""[<:](?:mergeCell|hyperlink)\s[^<>]*?\bref=["']([$\w]+:[$\w]+)""")


def load(name: str, data: bytes, *, values: bool = False) -> Workbook:
    """With `values`, formulas give way to the results that the file holds for them."""
    with opening(name, data, _KIND) as file:
        _require_few_spans(file)
        reader = _Reader(file, data_only=values, rich_text=not values)
        reader.read()
        return reader.wb


def dump(name: str, workbook: Workbook, now: datetime) -> bytes:
    """The workbook as a file that `load` accepts. openpyxl can do this once per workbook."""
    stamp = now.astimezone(UTC).replace(tzinfo=None)
    workbook.properties.created = workbook.properties.created or stamp
    workbook.properties.modified = stamp
    written = io.BytesIO()
    ExcelWriter(workbook, _Archive(written, workbook)).save()
    with opening(name, written.getvalue(), _KIND) as file:
        _require_few_spans(file)
    return written.getvalue()


def _require_few_spans(file: io.BytesIO) -> None:
    """openpyxl makes an object for every cell of a merged or linked range."""
    with ZipFile(file) as package:
        spans = [span for name in package.namelist() for span in _SPAN.findall(package.read(name))]
    if sum(Area.parse(span.decode()).size for span in spans) > MAX_CELLS:
        raise ToolError(f"A workbook's merged or linked ranges may cover {MAX_CELLS:,} cells.")


class _Archive(ZipFile):
    """Mends the owners of sheet-level names, which openpyxl counts without chart sheets."""

    def __init__(self, file: io.BytesIO, workbook: Workbook) -> None:
        super().__init__(file, "w")
        self._positions = [workbook.sheetnames.index(sheet.title) for sheet in workbook.worksheets]

    def writestr(
        self, zinfo_or_arcname: str | ZipInfo, data: Any, *args: Any, **kwargs: Any
    ) -> None:
        if zinfo_or_arcname == ARC_WORKBOOK:
            xml = etree.fromstring(data)
            for each in xml.iterfind(".//{*}definedName[@localSheetId]"):
                each.set("localSheetId", str(self._positions[int(each.attrib["localSheetId"])]))
            data = etree.tostring(xml)
        super().writestr(zinfo_or_arcname, data, *args, **kwargs)


class _Reader(ExcelReader):
    """openpyxl's reader, less the losses that saving would make permanent."""

    def read_properties(self) -> None:
        super().read_properties()
        core = self._xml(ARC_CORE) if ARC_CORE in self.valid_files else None
        if core is None or not core.findtext("{*}created"):
            self.wb.properties.created = None  # Not the host's time.

    def read_worksheets(self) -> None:
        # Dates stay serial numbers. Converting rounds them, and destroys those out of range.
        self.wb._date_formats = set()  # type: ignore[attr-defined]
        super().read_worksheets()
        if self.data_only:
            return
        for entry, part in self.parser.find_sheets():
            sheet = self.wb[entry.name]
            charts_of(sheet)[:] = self._charts(part.target)
            if isinstance(sheet, Worksheet) and "xl/metadata.xml" in self.valid_files:
                self._retract_spills(sheet, part.target)

    def _xml(self, part: str) -> Any:
        return fromstring(self.archive.read(part))

    def _related(self, part: str) -> dict[str | None, Any]:
        path = get_rels_path(part)  # type: ignore[no-untyped-call]
        if path not in self.valid_files:
            return {}
        return {relation.Id: relation for relation in get_dependents(self.archive, path)}

    def _charts(self, part: str) -> list[KeptChart]:
        charts = []
        for drawing in self._related(part).values():
            if drawing.Type != f"{REL_NS}/drawing":
                continue
            related = self._related(drawing.target)
            for anchor in self._xml(drawing.target):
                if (link := anchor.find("{*}graphicFrame//{*}chart")) is None:
                    continue
                xml = self._xml(related[link.get(f"{{{REL_NS}}}id")].target)
                # These point to parts that are not saved.
                etree.strip_elements(xml, "{*}userShapes", "{*}externalData")
                etree.strip_elements(anchor, "{*}graphicFrame")
                kind = getattr(SpreadsheetDrawing, etree.QName(anchor).localname).expected_type
                charts.append(KeptChart(xml, kind.from_tree(anchor)))
        return charts

    def _retract_spills(self, sheet: Worksheet, part: str) -> None:
        """Leave only the formula of a dynamic array. Calculation spills it anew, at any size."""
        cells = cells_of(sheet)
        for element in self._xml(part).iterfind(".//{*}c[@cm]"):
            anchor = sheet[element.get("r")]
            if isinstance(array := anchor.value, ArrayFormula):
                for place in cells.keys() & Area.parse(array.ref).limited().places():
                    cells[place].value = None
                anchor.value = array.text
