"""The effects that a viewer draws on a picture. Lengths are in points."""

from typing import Annotated, Any, Literal

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt
from pydantic import Field

from cowork_servers._kit import Shape
from cowork_servers._kit.slides import select
from cowork_servers._pptx.arguments import Color, Points
from cowork_servers._pptx.schemes import color_xml, rgb

Share = Annotated[float, Field(ge=0, le=1)]
Degrees = Annotated[float, Field(ge=-360, le=360)]

_EFFECT_ORDER = ("blur", "fillOverlay", "glow", "innerShdw", "outerShdw", "prstShdw", "reflection")


class _Shadow(Shape):
    shadow_type: Literal["outer", "inner"] = "outer"
    blur_radius: Points = 4
    distance: Points = 3
    direction: Degrees = 45
    color: Color = Field([0, 0, 0])
    transparency: Share = 0.6

    def apply(self, picture: Any) -> None:
        turn = round(self.direction * 60_000) % 21_600_000
        sizes = f'blurRad="{Pt(self.blur_radius)}" dist="{Pt(self.distance)}" dir="{turn}"'
        _effect(picture, f"{self.shadow_type}Shdw", sizes, color_xml(self.color, self.transparency))


class _Glow(Shape):
    size: Points = 5
    color: Color = Field([31, 102, 184])
    transparency: Share = 0.4

    def apply(self, picture: Any) -> None:
        _effect(picture, "glow", f'rad="{Pt(self.size)}"', color_xml(self.color, self.transparency))


class _Reflection(Shape):
    size: Share = 0.5
    transparency: Share = 0.5
    distance: Points = 0
    blur: Points = 1

    def apply(self, picture: Any) -> None:
        start, end = round((1 - self.transparency) * 100_000), round(self.size * 100_000)
        sizes = f'blurRad="{Pt(self.blur)}" dist="{Pt(self.distance)}" stA="{start}" endPos="{end}"'
        _effect(picture, "reflection", f'{sizes} endA="0" dir="5400000" sy="-100000" algn="bl"')


class _SoftEdges(Shape):
    radius: Points = 2.5

    def apply(self, picture: Any) -> None:
        _effect(picture, "softEdge", f'rad="{Pt(self.radius)}"')


class _Rotation(Shape):
    rotation: Degrees

    def apply(self, picture: Any) -> None:
        picture.rotation = self.rotation


class _Transparency(Shape):
    transparency: Share

    def apply(self, picture: Any) -> None:
        _on_pixels(picture, "alphaModFix", f'amt="{round((1 - self.transparency) * 100_000)}"')


class _Filter(Shape):
    filter_type: Literal["grayscale"] = "grayscale"

    def apply(self, picture: Any) -> None:
        _on_pixels(picture, "grayscl", "")


class _Border(Shape):
    width: Points = 1
    color: Color = Field([0, 0, 0])

    def apply(self, picture: Any) -> None:
        picture.line.color.rgb, picture.line.width = rgb(self.color), Pt(self.width)


class _Bevel(Shape):
    width: Points = 6
    height: Points = 6

    def apply(self, picture: Any) -> None:
        top = f'<a:bevelT w="{Pt(self.width)}" h="{Pt(self.height)}"/>'
        properties = picture.element.spPr
        properties.insert_element_before(_replacing(properties, "sp3d", "", top), "a:extLst")


class Effects(Shape):
    shadow: _Shadow | None = None
    glow: _Glow | None = None
    reflection: _Reflection | None = None
    soft_edges: _SoftEdges | None = None
    rotation: _Rotation | None = None
    transparency: _Transparency | None = None
    filter: _Filter | None = None
    border: _Border | None = None
    bevel: _Bevel | None = None


def _effect(picture: Any, tag: str, attributes: str, inner: str = "") -> None:
    effects = picture.element.spPr.get_or_add_effectLst()
    effects.append(_replacing(effects, tag, attributes, inner))
    ranks = {name: at for at, name in enumerate(_EFFECT_ORDER)}
    effects[:] = sorted(effects, key=lambda e: ranks.get(select(e, "local-name()"), len(ranks)))


def _on_pixels(picture: Any, tag: str, attributes: str) -> None:
    for blip in select(picture.element, "p:blipFill/a:blip"):
        blip.insert(0, _replacing(blip, tag, attributes))


def _replacing(parent: Any, tag: str, attributes: str, inner: str = "") -> Any:
    """A new element, for which the old one of its kind has made way."""
    for old in select(parent, f"a:{tag}"):
        parent.remove(old)
    return parse_xml(f"<a:{tag} {nsdecls('a')} {attributes}>{inner}</a:{tag}>")
