"""The parts of an openpyxl worksheet that it has no public way to."""

from typing import Any

from lxml import etree
from openpyxl.cell import Cell, MergedCell
from openpyxl.chart._chart import ChartBase
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import Place


class KeptChart(ChartBase):
    """A chart that is saved as the XML it was read from. openpyxl's own model drops settings."""

    def __init__(self, xml: etree._Element, anchor: Any) -> None:
        super().__init__()
        self.xml = xml
        self.anchor = anchor

    def _write(self) -> etree._Element:
        return self.xml

    def sources(self) -> list[etree._Element]:
        """The elements whose text is a reference to cells."""
        return list(self.xml.iter("{*}f"))


def cells_of(sheet: Worksheet) -> dict[Place, Cell | MergedCell]:
    """The cells that exist. Every public way to look at a cell creates it."""
    return sheet._cells


def retitle(sheet: Any, title: str) -> None:
    """By way of a third name, or openpyxl takes the sheet's own, in another case, for a rival's."""
    sheet.title = "\t"
    sheet.title = title


def charts_of(sheet: object) -> list[KeptChart]:
    return sheet._charts  # type: ignore[attr-defined,no-any-return]


def images_of(sheet: Worksheet) -> list[Any]:
    return sheet._images  # type: ignore[attr-defined,no-any-return]
