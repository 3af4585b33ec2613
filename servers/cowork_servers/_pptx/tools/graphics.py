"""Tools for tables, charts, shapes and connectors."""

from typing import Annotated, Any

from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.util import Inches, Pt

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._kit.slides import chart_rows, select, text_of
from cowork_servers._pptx import charts, tables
from cowork_servers._pptx.arguments import (
    ANY_OBJECT,
    Color,
    FontSize,
    Length,
    Name,
    Offset,
    Points,
    Text,
    pick,
)
from cowork_servers._pptx.schemes import ink_on, paint, rgb, scheme_named
from cowork_servers._pptx.shelf import editing, item
from cowork_servers._pptx.text import Alignment, Font, write
from cowork_servers._pptx.tools import pptx

_CONNECTORS = {
    "straight": MSO_CONNECTOR.STRAIGHT,
    "elbow": MSO_CONNECTOR.ELBOW,
    "curved": MSO_CONNECTOR.CURVE,
}
_SHAPES = {each.name.lower(): each for each in MSO_SHAPE} | {
    "arrow": MSO_SHAPE.RIGHT_ARROW,
    "circle": MSO_SHAPE.OVAL,
    "pentagon": MSO_SHAPE.REGULAR_PENTAGON,
    "star": MSO_SHAPE.STAR_5_POINT,
    "triangle": MSO_SHAPE.ISOSCELES_TRIANGLE,
}


@pptx.tool(Effect.ADDS)
def add_table(
    context: Context,
    slide_index: int,
    rows: int,
    cols: int,
    left: Offset,
    top: Offset,
    width: Length,
    height: Length,
    data: list[list[Text]] | None = None,
    header_row: bool = True,
    header_font_size: FontSize = 12,
    body_font_size: FontSize = 10,
    header_bg_color: Color | None = None,
    body_bg_color: Color | None = None,
    border_color: Color | None = None,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Add a table, placed in inches. `rows` counts the header, which is the first row of `data`."""
    deck = editing(context, presentation_id)
    slide, box = deck.slide(slide_index), deck.box(left, top, width, height)
    cells = tables.padded(data or [], rows, cols)
    header = tables.Band(header_font_size, header_bg_color, bold=True) if header_row else None
    shape = tables.draw_table(slide, box, cells, header, tables.Band(body_font_size, body_bg_color))
    if border_color:
        tables.rule(shape.table, border_color)
    return deck.placed(slide, shape)


@pptx.tool(Effect.CHANGES)
def format_table_cell(
    context: Context,
    slide_index: int,
    shape_index: int,
    row: int,
    col: int,
    font_size: FontSize | None = None,
    font_name: Name | None = None,
    bold: bool | None = None,
    italic: bool | None = None,
    color: Color | None = None,
    bg_color: Color | None = None,
    alignment: str | None = None,
    vertical_alignment: str | None = None,
    presentation_id: str | None = None,
    text: Text | None = None,
) -> dict[str, Any]:
    """Restyle a table's cell, and replace its text if `text` is given. Row 0 is the header.

    alignment: left, center, right or justify. vertical_alignment: top, middle or bottom.
    """
    table = editing(context, presentation_id).shape(slide_index, shape_index, "table").table
    cell = item("column", col, item("row", row, table.rows).cells)
    aligned = Alignment(alignment, vertical_alignment)
    if cell.is_spanned:
        raise ToolError("That cell is merged into one above it or to its left. Use that one.")
    if text is not None:
        write(cell.text_frame, text)
    font = Font(font_size=font_size, font_name=font_name, bold=bold, italic=italic, color=color)
    font.apply(cell.text_frame)
    aligned.apply(cell.text_frame, cell)
    if bg_color:
        paint(cell.fill, bg_color)
    return {"row": row, "col": col, "text": text_of(cell._tc)}


@pptx.tool(Effect.ADDS)
def add_shape(
    context: Context,
    slide_index: int,
    shape_type: str,
    left: Offset,
    top: Offset,
    width: Length,
    height: Length,
    fill_color: Color | None = None,
    line_color: Color | None = None,
    line_width: Points | None = None,
    text: Text | None = None,
    font_size: FontSize | None = None,
    font_color: Color | None = None,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Add a shape, placed in inches. line_width is in points, and 0 means no line.

    shape_type: rectangle, rounded_rectangle, oval, triangle, diamond, hexagon, star, arrow,
    chevron, cloud, flowchart_decision, or the name of another of Office's shapes.
    """
    deck = editing(context, presentation_id)
    slide, outline = deck.slide(slide_index), pick("shape type", shape_type, _SHAPES)
    shape = slide.shapes.add_shape(outline, *deck.box(left, top, width, height))
    if fill_color:
        paint(shape.fill, fill_color)
    _stroke(shape.line, line_color, line_width)
    write(shape.text_frame, text or "")
    ink = font_color or ([*ink_on(fill_color)] if fill_color else None)
    Font(font_size=font_size, color=ink).apply(shape.text_frame)
    shape.text_frame.word_wrap = True
    return deck.placed(slide, shape)


@pptx.tool(Effect.ADDS)
def add_connector(
    context: Context,
    slide_index: int,
    connector_type: str,
    start_x: Offset,
    start_y: Offset,
    end_x: Offset,
    end_y: Offset,
    line_width: Points = 1.0,
    color: Color | None = None,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Draw a straight, elbow or curved line between two points, in inches. Its width is points."""
    deck = editing(context, presentation_id)
    slide, kind = deck.slide(slide_index), pick("connector type", connector_type, _CONNECTORS)
    shape = slide.shapes.add_connector(kind, *map(Inches, (start_x, start_y, end_x, end_y)))
    _stroke(shape.line, color, line_width)
    return deck.placed(slide, shape)


def _stroke(line: Any, color: list[int] | None, width: float | None) -> None:
    if color:
        line.color.rgb = rgb(color)
    if width:
        line.width = Pt(width)
    elif width == 0:
        line.fill.background()


@pptx.tool(Effect.ADDS)
def add_chart(
    context: Context,
    slide_index: int,
    chart_type: str,
    left: Offset,
    top: Offset,
    width: Length,
    height: Length,
    categories: list[Name],
    series_names: list[Name],
    series_values: list[list[float]],
    has_legend: bool = True,
    legend_position: str = "right",
    has_data_labels: bool = False,
    title: Name | None = None,
    x_axis_title: Name | None = None,
    y_axis_title: Name | None = None,
    color_scheme: str | None = None,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Add a chart, placed in inches. Each series has a list with a value for each category.

    chart_type: column, stacked_column, bar, stacked_bar, line, line_markers, pie, doughnut, area,
    stacked_area, radar, radar_markers, or scatter, whose categories are its x values.
    The x axis is that of the categories. legend_position: right, left, top or bottom.
    """
    deck = editing(context, presentation_id)
    slide, box = deck.slide(slide_index), deck.box(left, top, width, height)
    kind = choose("chart type", chart_type, charts.TYPES)
    legend = pick("legend position", legend_position, charts.LEGENDS)
    scheme = scheme_named(color_scheme) if color_scheme else None
    if len(series_names) != len(series_values):
        raise ToolError("Give as many lists in series_values as there are series_names.")
    if kind in charts.ROUND and (x_axis_title or y_axis_title):
        raise ToolError(f"A {kind} chart has no axes. Leave their titles out.")
    pairs = zip(series_names, series_values, strict=True)
    series = [charts.Series(name=name, values=[*values]) for name, values in pairs]
    data = charts.chart_data(kind, categories, series, context.now)
    shape = charts.draw_chart(slide, box, kind, data, legend if has_legend else None)
    charts.caption(shape.chart, title, x_axis_title, y_axis_title)
    if has_data_labels:
        charts.label_values(shape.chart)
    if scheme:
        charts.recolor(shape.chart, scheme)
    return deck.placed(slide, shape)


@pptx.tool(Effect.CHANGES)
def update_chart_data(
    context: Context,
    slide_index: int,
    shape_index: int,
    categories: list[Name],
    series_data: list[Annotated[charts.Series, ANY_OBJECT]],
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Replace all of a chart's data, and keep its looks. A series is {"name", "values"}."""
    chart = editing(context, presentation_id).shape(slide_index, shape_index, "chart").chart
    kind = charts.kind_of_chart(chart)
    form = select(chart.element, "string((.//c:val | .//c:yVal)//c:formatCode)") or "General"
    data = charts.chart_data(kind, categories, series_data, context.now, form)
    charts.replace_data(chart, data)
    return {"rows": chart_rows(chart.element)}
