"""Changes to the XML of a slide, its notes or a chart. Each takes the part's root last."""

import copy
from typing import Any

from lxml import etree

from cowork_servers._kit.slides import NAMESPACES, paragraph_text, select
from pytest_cowork._certify.grids import Rows

_SHAPES = "p:sp | p:grpSp | p:graphicFrame | p:pic | p:cxnSp"


def read(path: str, root: Any) -> str:
    """A line for each paragraph, with a mark of our own after a break inside one."""
    return "\n".join(paragraph_text(each).replace("\n", "\n\v") for each in select(root, path))


def rewrite(path: str, text: str, root: Any) -> None:
    lines = iter(text.replace("\n\v", "\v").split("\n"))
    for paragraph in select(root, path):
        _write(paragraph, next(lines, ""))


def remove(path: str, root: Any) -> None:
    for element in select(root, path):
        element.getparent().remove(element)


def retable(path: str, rows: Rows, root: Any) -> None:
    [table] = select(root, path)
    remove("a:tr", table)
    for values in rows:
        row = _add(table, "a:tr", h="0")
        for value in values:
            _write(_add(row, "a:tc/a:txBody/a:p"), "" if value is None else str(value))


def rechart(rows: Rows, root: Any) -> None:
    """Keep each series' format, and give it a column of `rows`."""
    for column, series in enumerate(select(root, ".//c:ser"), 1):
        if column >= len(rows[0]):
            series.getparent().remove(series)
            continue
        form = select(series, "string((c:val | c:yVal)//c:formatCode)")
        remove("c:tx | c:cat | c:val | c:xVal | c:yVal", series)
        _add(series, "c:tx/c:v").text = str(rows[0][column])
        names, values = _add(series, "c:cat/c:strLit"), _add(series, "c:val/c:numLit")
        _add(values, "c:formatCode").text = form
        for at, row in enumerate(rows[1:]):
            for held, value in ((names, row[0]), (values, row[column])):
                if value is not None:
                    _add(_add(held, "c:pt", idx=str(at)), "c:v").text = str(value)


def group(root: Any) -> None:
    """All but the placeholders at the start, which cannot be grouped, go two groups deep."""
    [tree] = select(root, "p:cSld/p:spTree")
    shapes = select(tree, _SHAPES)
    while shapes and select(shapes[0], "*/p:nvPr/p:ph"):
        shapes.pop(0)
    _add(tree, "p:grpSp/p:grpSp").extend(shapes)


def split_runs(root: Any) -> None:
    """Into single characters, so that every figure is cut."""
    for run in select(root, ".//a:r[a:t]"):
        for character in select(run, "string(a:t)"):
            run.addprevious(piece := copy.deepcopy(run))
            select(piece, "a:t")[0].text = character
        run.getparent().remove(run)


def unmark_title(root: Any) -> None:
    """A title of one line becomes a plain box, at the very top."""
    title = "p:nvSpPr/p:nvPr/p:ph[@type='title' or @type='ctrTitle']"
    for shape in select(root, f"p:cSld/p:spTree/p:sp[{title}][count(.//a:p | .//a:br) = 1]"):
        remove(f"{title} | p:spPr/a:xfrm", shape)
        frame = _add(select(shape, "p:spPr")[0], "a:xfrm")
        _add(frame, "a:off", x="0", y="-1")
        _add(frame, "a:ext", cx="9144000", cy="914400")


def number(root: Any) -> None:
    shape = _add(select(root, "p:cSld/p:spTree")[0], "p:sp")
    _add(shape, "p:nvSpPr/p:nvPr/p:ph", type="sldNum")
    _add(_add(shape, "p:txBody/a:p/a:fld", type="slidenum"), "a:t").text = "7"


def _write(paragraph: Any, text: str) -> None:
    remove("*[not(self::a:pPr)]", paragraph)
    for at, line in enumerate(text.split("\v")):
        if at:
            _add(paragraph, "a:br")
        _add(paragraph, "a:r/a:t").text = line


def _add(parent: Any, path: str, **attributes: str) -> Any:
    """New elements, one inside the other. The last gets the attributes and is returned."""
    for step in path.split("/"):
        prefix, name = step.split(":")
        parent = etree.SubElement(parent, f"{{{NAMESPACES[prefix]}}}{name}")
    parent.attrib.update(attributes)
    return parent
