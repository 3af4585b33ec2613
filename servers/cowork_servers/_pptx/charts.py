"""Drawing a chart, with the workbook that holds its data."""

import io
import itertools
import math
import zipfile
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any
from xml.sax.saxutils import escape

from openpyxl import Workbook
from openpyxl.writer.excel import ExcelWriter
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION
from pptx.util import Pt

from cowork_servers._kit import Shape, ToolError
from cowork_servers._kit.office import repeatable
from cowork_servers._kit.slides import select
from cowork_servers._pptx.arguments import Name
from cowork_servers._pptx.schemes import Scheme, paint, rgb
from cowork_servers._pptx.shelf import Box

MAX_SERIES = 50
MAX_CATEGORIES = 1_000

TYPES = {
    "column": XL_CHART_TYPE.COLUMN_CLUSTERED,
    "stacked_column": XL_CHART_TYPE.COLUMN_STACKED,
    "bar": XL_CHART_TYPE.BAR_CLUSTERED,
    "stacked_bar": XL_CHART_TYPE.BAR_STACKED,
    "line": XL_CHART_TYPE.LINE,
    "line_markers": XL_CHART_TYPE.LINE_MARKERS,
    "pie": XL_CHART_TYPE.PIE,
    "doughnut": XL_CHART_TYPE.DOUGHNUT,
    "area": XL_CHART_TYPE.AREA,
    "stacked_area": XL_CHART_TYPE.AREA_STACKED,
    "scatter": XL_CHART_TYPE.XY_SCATTER,
    "radar": XL_CHART_TYPE.RADAR,
    "radar_markers": XL_CHART_TYPE.RADAR_MARKERS,
}
ROUND = ("pie", "doughnut")
LEGENDS = {name: XL_LEGEND_POSITION[name.upper()] for name in ("right", "left", "top", "bottom")}

_BY_CATEGORY = {f"{name}Chart" for name in ("area", "bar", "doughnut", "line", "radar")}
_EDITABLE = _BY_CATEGORY | {"pieChart", "scatterChart"}


class Series(Shape):
    name: Name
    values: list[float | None]


class _Categories(CategoryChartData):
    xlsx_blob = b""


class _Points(XyChartData):
    xlsx_blob = b""


def chart_data(
    kind: str,
    categories: Sequence[str],
    series: Sequence[Series],
    now: datetime,
    number_format: str = "General",
) -> Any:
    _require_plottable(kind, categories, series)
    maker: Any = _Points if kind == "scatter" else _Categories
    data = maker(escape(number_format))
    cells: dict[str, Sequence[Any]] = {}
    for each in series:
        if kind == "scatter":
            added = data.add_series(each.name)
            for x, y in zip(numbers(categories), each.values, strict=True):
                added.add_data_point(x, y)
            cells |= {added.x_values_ref: added.x_values, added.y_values_ref: each.values}
        else:
            data.categories = categories
            added = data.add_series(each.name, each.values)
            cells |= {data.categories_ref: categories, added.values_ref: each.values}
        cells[added.name_ref] = [each.name]
    data.xlsx_blob = _workbook(cells, now)
    return data


def numbers(texts: Sequence[str]) -> list[float]:
    try:
        values = [float(text) for text in texts]
    except ValueError as error:
        raise ToolError(f"Give plain numbers, such as 1234.5: {str(error)[:100]}.") from None
    if not all(map(math.isfinite, values)):
        raise ToolError("Give finite numbers.")
    return values


def _require_plottable(kind: str, categories: Sequence[str], series: Sequence[Series]) -> None:
    if not (1 <= len(series) <= MAX_SERIES and 1 <= len(categories) <= MAX_CATEGORIES):
        raise ToolError(
            f"A chart has from 1 to {MAX_SERIES} series and from 1 to {MAX_CATEGORIES} categories."
        )
    if kind == "pie" and len(series) > 1:
        raise ToolError("A pie chart shows one series. Use doughnut or column for more.")
    for each in series:
        if len(each.values) != len(categories):
            raise ToolError(
                f"The series {each.name!r} has {len(each.values)} values for "
                f"{len(categories)} categories. Give one for each."
            )


def _workbook(columns: dict[str, Sequence[Any]], now: datetime) -> bytes:
    """Our own, since python-pptx's reads the clock and takes a name such as `=A1` for a formula."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Sheet1"
    for reference, values in columns.items():
        first = sheet[reference.partition("!")[2].partition(":")[0].replace("$", "")]
        for below, value in enumerate(values):
            (cell := first.offset(below)).value = value
            if isinstance(value, str):
                cell.data_type = "s"
    book.properties.created = book.properties.modified = now.astimezone(UTC).replace(tzinfo=None)
    ExcelWriter(book, zipfile.ZipFile(saved := io.BytesIO(), "w")).save()
    return repeatable(saved.getvalue())


def draw_chart(slide: Any, box: Box, kind: str, data: Any, legend: Any) -> Any:
    """`legend` is one of `LEGENDS`, or None."""
    shape = slide.shapes.add_chart(TYPES[kind], *box, data)
    chart = shape.chart
    chart.font.size, chart.has_title, chart.has_legend = Pt(14), False, legend is not None
    if legend is not None:
        chart.legend.position, chart.legend.include_in_layout = legend, False
    if kind not in ROUND:
        chart.value_axis.major_gridlines.format.line.color.rgb = rgb((217, 221, 226))
    return shape


def caption(chart: Any, title: str | None, x_axis: str | None, y_axis: str | None) -> None:
    if title:
        chart.chart_title.text_frame.text = title
    if x_axis:
        chart.category_axis.axis_title.text_frame.text = x_axis
    if y_axis:
        chart.value_axis.axis_title.text_frame.text = y_axis


def label_values(chart: Any) -> None:
    for series in select(chart.element, ".//c:ser"):
        series.get_or_add_dLbls().get_or_add_showVal().val = True


def recolor(chart: Any, scheme: Scheme) -> None:
    """A colour for each series, or for each slice of a round chart."""
    colors = itertools.cycle(scheme.accents)
    for plot in chart.plots if _plots(chart) <= _EDITABLE else ():
        tag = plot._element.tag.rpartition("}")[2]
        for series in plot.series:
            if tag in ("pieChart", "doughnutChart"):
                for point, color in zip(series.points, itertools.cycle(scheme.accents)):
                    paint(point.format.fill, color)
            elif tag in ("lineChart", "radarChart", "scatterChart"):
                paint(series.marker.format.fill, color := next(colors))
                if not select(series._element, "c:spPr/a:ln/a:noFill"):
                    series.format.line.color.rgb = rgb(color)
            else:
                paint(series.format.fill, next(colors))


def kind_of_chart(chart: Any) -> str:
    """As much of its type as decides what data it takes. One that we cannot edit is refused."""
    plots = _plots(chart)
    if plots and plots <= _BY_CATEGORY:
        return "column"
    if plots in ({"pieChart"}, {"scatterChart"}):
        return plots.pop().removesuffix("Chart")
    raise ToolError("A chart of this type cannot be edited. Delete it and add another.")


def replace_data(chart: Any, data: Any) -> None:
    """The chart gets a workbook of its own, even if its data came from one outside the deck."""
    for source in select(chart.element, "c:externalData"):
        chart.part.rels.pop(source.rId)
        chart.element.remove(source)
    chart.replace_data(data)


def _plots(chart: Any) -> set[str]:
    return {each.tag.rpartition("}")[2] for each in select(chart.element, ".//*[c:ser]")}
