"""Colour schemes, and the themes and backgrounds made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lxml import etree
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from cowork_servers._kit.slides import select
from cowork_servers._pptx.arguments import pick

Rgb = Sequence[int]

WHITE = (255, 255, 255)
TEXT = (34, 38, 44)


@dataclass(frozen=True)
class Scheme:
    dark: Rgb
    light: Rgb
    accents: Sequence[Rgb]
    """Six, in the order that a chart's series take them."""

    @classmethod
    def of(cls, colors: str) -> "Scheme":
        dark, light, *accents = (tuple(bytes.fromhex(each)) for each in colors.split())
        return cls(dark, light, accents)

    @property
    def primary(self) -> Rgb:
        return self.accents[0]

    @property
    def accent(self) -> Rgb:
        return self.accents[1]


SCHEMES = {
    "modern_blue": Scheme.of("14325A EAF1FA 1F66B8 F0A030 2BA3A0 7A5CC4 D4566A 6B7A8F"),
    "corporate_gray": Scheme.of("2B3038 F0F2F4 4F5B6B 2F8FC4 9AA5B1 C8963E 5E9C76 A35D6A"),
    "elegant_green": Scheme.of("163D2E ECF5EF 2A7A57 D1A542 77B28C 3E7CA6 A8653E 6F7F76"),
    "warm_red": Scheme.of("561C1C FBEFEA B8382E EE9B3A 7D5A50 3F7F8C C97B84 8A8A5C"),
}


def scheme_named(name: str) -> Scheme:
    return pick("colour scheme", name, SCHEMES)


def rgb(color: Rgb) -> RGBColor:
    return RGBColor(*color)  # type: ignore[no-untyped-call]


def color_xml(color: Rgb, transparency: float = 0) -> str:
    alpha = f'<a:alpha val="{round((1 - transparency) * 100_000)}"/>' if transparency else ""
    return f'<a:srgbClr {nsdecls("a")} val="{rgb(color)}">{alpha}</a:srgbClr>'


def paint(fill: Any, color: Rgb) -> None:
    fill.solid()
    fill.fore_color.rgb = rgb(color)


def is_dark(*colors: Rgb) -> bool:
    return sum(0.299 * r + 0.587 * g + 0.114 * b for r, g, b in colors) / len(colors) < 150


def ink_on(*colors: Rgb) -> Rgb:
    """A colour of text that can be read on these."""
    return WHITE if is_dark(*colors) else TEXT


def set_theme(master: Any, scheme: Scheme) -> None:
    accents = {f"accent{number}": each for number, each in enumerate(scheme.accents, 1)}
    slots = {"dk1": TEXT, "lt1": WHITE, "dk2": scheme.dark, "lt2": scheme.light} | accents
    for link in master.part.rels.values():
        if link.reltype == RELATIONSHIP_TYPE.THEME:
            theme = parse_xml(link.target_part.blob)
            for slot in select(theme, "a:themeElements/a:clrScheme/a:*"):
                if color := slots.get(etree.QName(slot).localname):
                    slot[:] = [parse_xml(color_xml(color))]
            link.target_part.blob = etree.tostring(theme, encoding="UTF-8", standalone=True)
    for color in select(master.element, "p:txStyles/p:titleStyle//a:schemeClr[@val='tx1']"):
        color.set("val", "tx2")


def set_background(slide: Any, colors: Sequence[Rgb], angle: int = 0) -> None:
    """One colour, or a gradient whose angle turns clockwise from left-to-right."""
    paint(slide.background.fill, colors[0])
    if len(colors) > 1:
        stops = "".join(
            f'<a:gs pos="{at * 100_000 // (len(colors) - 1)}">{color_xml(color)}</a:gs>'
            for at, color in enumerate(colors)
        )
        [solid] = select(slide.element, "p:cSld/p:bg/p:bgPr/a:solidFill")
        gradient = (
            f"<a:gradFill {nsdecls('a')}><a:gsLst>{stops}</a:gsLst>"
            f'<a:lin ang="{angle * 60_000}" scaled="0"/></a:gradFill>'
        )
        solid.getparent().replace(solid, parse_xml(gradient))
    _map_colors(slide, *(("dk", "lt") if is_dark(*colors) else ("lt", "dk")))


def _map_colors(slide: Any, ground: str, text: str) -> None:
    """So that text in the theme's colours stands out from the slide's own background."""
    same = [*(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink"]
    mapping = {"bg1": f"{ground}1", "tx1": f"{text}1", "bg2": f"{ground}2", "tx2": f"{text}2"}
    (override := slide.element.get_or_add_clrMapOvr()).clear()
    etree.SubElement(override, qn("a:overrideClrMapping"), mapping | {n: n for n in same})


def has_dark_background(slide: Any) -> bool:
    return bool(select(slide.element, "p:clrMapOvr/a:overrideClrMapping[@bg1='dk1']"))
