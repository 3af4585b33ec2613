"""The tool that draws charts."""

from typing import Any

from openpyxl.chart import AreaChart, BarChart, LineChart, PieChart, ScatterChart
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumRef, StrRef
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series, SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.utils import absolute_coordinate

from cowork_servers._excel.areas import Area, address, place_of
from cowork_servers._excel.book import Book
from cowork_servers._excel.internals import KeptChart, charts_of
from cowork_servers._excel.product import excel
from cowork_servers._excel.references import Reference
from cowork_servers._excel.text import storable
from cowork_servers._kit import Context, Effect, ToolError, choose

_KINDS = {
    "bar": BarChart,
    "column": BarChart,
    "line": LineChart,
    "area": AreaChart,
    "pie": PieChart,
    "scatter": ScatterChart,
}
_MOST_SERIES = 255
_PALETTE = ("4472C4", "ED7D31", "70AD47", "FFC000", "7030A0", "5B9BD5", "C00000", "7F7F7F")


@excel.tool(Effect.ADDS)
def create_chart(
    context: Context,
    filepath: str,
    sheet_name: str,
    data_range: str,
    chart_type: str,
    target_cell: str,
    title: str = "",
    x_axis: str = "",
    y_axis: str = "",
) -> str:
    """Draw a bar (upright), line, area, pie or scatter chart with its top left at `target_cell`.

    `data_range` is like A1:C9 or Data!A1:C9. Its first row names the series, and its first column
    holds the categories or x values. A pie takes two columns. `x_axis` and `y_axis` are titles.
    """
    kind = choose("chart type", chart_type, _KINDS)
    book = Book(context, filepath)
    source, area = book.locate(sheet_name, data_range)
    most = 1 if kind == "pie" else _MOST_SERIES
    if len(area.rows) < 2 or not 1 <= len(area.columns) - 1 <= most:
        raise ToolError(
            f"The {kind} chart needs a header row, a column of categories, and beside it "
            f"at least 1 and at most {most} column(s) of values. Give such a range, like A1:B9."
        )
    chart: Any = _KINDS[kind]()
    chart.series = [_series(kind, source.title, area, n) for n in range(len(area.columns) - 1)]
    chart.roundedCorners = False
    _entitle(chart, title)
    if kind == "pie":
        hidden = ("showVal", "showCatName", "showSerName", "showLegendKey")
        chart.dataLabels = DataLabelList(showPercent=True, **dict.fromkeys(hidden, False))
    else:
        chart.varyColors = False
        chart.x_axis.axPos, chart.x_axis.tickLblPos = "b", "low"
        for axis, text in ((chart.x_axis, x_axis), (chart.y_axis, y_axis)):
            axis.delete = False  # Excel hides an axis that does not say so.
            _entitle(axis, text)
    chart.legend.overlay = False
    drawn = KeptChart(chart._write(), anchor := address(place_of(target_cell)))
    drawn.width, drawn.height = 18, 9
    charts_of(book.sheet(sheet_name)).append(drawn)
    return book.save(f"Drew the {kind} chart, with {len(chart.series)} series, at {anchor}.")


def _series(kind: str, sheet: str, area: Area, index: int) -> Any:
    def cells(column: int, top: int, bottom: int) -> str:
        return str(Reference(sheet, absolute_coordinate(str(Area(top, column, bottom, column)))))

    column = area.left + 1 + index
    labels = cells(area.left, area.top + 1, area.bottom)
    values = NumDataSource(NumRef(f=cells(column, area.top + 1, area.bottom)))
    name = SeriesLabel(StrRef(cells(column, area.top, area.top)))
    series: Any = (XYSeries if kind == "scatter" else Series)(index, index, name)
    series.smooth = False
    if kind == "scatter":
        series.xVal, series.yVal = AxDataSource(numRef=NumRef(f=labels)), values
        fill = GraphicalProperties(solidFill=_PALETTE[index % len(_PALETTE)])
        series.marker = Marker("circle", 7, fill)
        series.spPr.ln.noFill, series.spPr.ln.prstDash = True, None
    else:
        series.cat, series.val = AxDataSource(strRef=StrRef(labels)), values
    return series


def _entitle(part: Any, text: str) -> None:
    if text:
        part.title = storable(text, "A title", 255)
        part.title.overlay = False
