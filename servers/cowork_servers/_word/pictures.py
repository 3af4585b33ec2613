"""Embedding a picture."""

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.shape import CT_Inline
from docx.shared import Twips

from cowork_servers._kit import ToolError
from cowork_servers._kit.pictures import decode
from cowork_servers._word.document import MAX_TWIPS, Document
from cowork_servers._word.markup import Element, new

_TWIPS_PER_PIXEL = 15


def picture_run(document: Document, name: str, data: bytes, inches: float | None) -> Element:
    image = decode(name, data)
    natural = min(image.width * _TWIPS_PER_PIXEL, document.text_width)
    width = natural if inches is None else inches * 1440
    height = width * image.height / image.width
    if min(width, height) < 1 or max(width, height) > MAX_TWIPS:
        raise ToolError("Give a width that makes both sides more than 0 and at most 22 inches.")
    # A camera's JPEG with several frames is reported as MPO.
    kind = str(image.format).replace("MPO", "JPEG").lower()
    part_name = PackURI(document.package.next_partname(f"/word/media/image%d.{kind}"))
    part = Part(part_name, f"image/{kind}", data, document.package)
    link = document.part.relate_to(part, RELATIONSHIP_TYPE.IMAGE)
    size = Twips(round(width)), Twips(round(height))
    inline = CT_Inline.new_pic_inline(document.part.next_id, link, part_name.filename, *size)
    return new("r", new("drawing", inline))
