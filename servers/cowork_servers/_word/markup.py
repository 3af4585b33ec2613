"""WordprocessingML elements, read without trust and written in the order that Word demands."""

import re
from functools import cache
from typing import TypeAlias, cast

from docx.oxml.ns import nsmap, qn
from docx.oxml.parser import OxmlElement
from lxml import etree

from cowork_servers._kit import ToolError

Element: TypeAlias = etree._Element

MAX_TEXT = 1_000_000

_NAMESPACES = nsmap | {"mc": "http://schemas.openxmlformats.org/markup-compatibility/2006"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SIDES = "top start left bottom end right insideH insideV"

# The sequences of ECMA-376, each as far as the last child that is ever put there.
_SEQUENCES = {
    "p": "pPr",
    "r": "rPr",
    "tc": "tcPr",
    "tr": "tblPrEx trPr",
    "tbl": "tblPr tblGrid",
    "pPr": "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr "
    "suppressLineNumbers pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct "
    "topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid spacing ind "
    "contextualSpacing mirrorIndents suppressOverlap jc",
    "rPr": "rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint "
    "noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect "
    "bdr shd fitText vertAlign",
    "tblPr": "tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW "
    "jc tblCellSpacing tblInd tblBorders shd tblLayout",
    "trPr": "cnfStyle divId gridBefore gridAfter wBefore wAfter cantSplit trHeight tblHeader",
    "tcPr": "cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection "
    "tcFitText vAlign",
    "pBdr": _SIDES,
    "tblBorders": _SIDES,
    "tcMar": _SIDES,
    "numPr": "ilvl numId",
    "numbering": "numPicBullet abstractNum num",
    "style": "name aliases basedOn next link autoRedefine hidden uiPriority semiHidden "
    "unhideWhenUsed qFormat locked personal personalCompose personalReply rsid pPr rPr",
    "sectPr": "headerReference footerReference footnotePr",
    "footnotePr": "pos numFmt numStart numRestart footnote",
    "endnotePr": "pos numFmt numStart numRestart endnote",
    "settings": "writeProtection view zoom removePersonalInformation removeDateAndTime "
    "doNotDisplayPageBoundaries displayBackgroundShape printPostScriptOverText "
    "printFractionalCharacterWidth printFormsData embedTrueTypeFonts embedSystemFonts "
    "saveSubsetFonts saveFormsData mirrorMargins alignBordersAndEdges bordersDoNotSurroundHeader "
    "bordersDoNotSurroundFooter gutterAtTop hideSpellingErrors hideGrammaticalErrors "
    "activeWritingStyle proofState formsDesign attachedTemplate linkStyles stylePaneFormatFilter "
    "stylePaneSortMethod documentType mailMerge revisionView trackRevisions doNotTrackMoves "
    "doNotTrackFormatting documentProtection autoFormatOverride styleLockTheme styleLockQFSet "
    "defaultTabStop autoHyphenation consecutiveHyphenLimit hyphenationZone doNotHyphenateCaps "
    "showEnvelope summaryLength clickAndTypeStyle defaultTableStyle evenAndOddHeaders "
    "bookFoldRevPrinting bookFoldPrinting bookFoldPrintingSheets drawingGridHorizontalSpacing "
    "drawingGridVerticalSpacing displayHorizontalDrawingGridEvery displayVerticalDrawingGridEvery "
    "doNotUseMarginsForDrawingGridOrigin drawingGridHorizontalOrigin drawingGridVerticalOrigin "
    "doNotShadeFormData noPunctuationKerning characterSpacingControl printTwoOnOne "
    "strictFirstAndLastChars noLineBreaksAfter noLineBreaksBefore savePreviewPicture "
    "doNotValidateAgainstSchema saveInvalidXml ignoreMixedContent alwaysShowPlaceholderText "
    "doNotDemarcateInvalidXml saveXmlDataOnly useXSLTWhenSaving saveThroughXslt showXMLTags "
    "alwaysMergeEmptyNamespace updateFields hdrShapeDefaults footnotePr endnotePr",
}


def storable(text: str, most: int = MAX_TEXT) -> str:
    if len(text) > most:
        raise ToolError(f"A text of {len(text):,} characters is too long. The limit is {most:,}.")
    if found := _NOT_XML.search(text):
        raise ToolError(f"Word cannot store the character U+{ord(found[0]):04X}. Leave it out.")
    return text


def new(tag: str, /, *children: Element, **attributes: object) -> Element:
    element = OxmlElement(f"w:{tag}")
    for name, given in attributes.items():
        element.set(qn(f"w:{name}"), storable(str(given)))
    element.extend(children)
    return element


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def select(element: Element, path: str) -> list[Element]:
    return cast("list[Element]", _compiled(path)(element))


def first(element: Element, path: str) -> Element | None:
    return next(iter(select(element, path)), None)


def value(element: Element, path: str) -> str:
    """The attribute at `path`, or "" if there is none."""
    return str(_compiled(f"string({path})")(element))


def number(element: Element, path: str, default: int = 0) -> int:
    """The whole number at `path`. Whatever else is there counts as absent."""
    found = re.fullmatch(r"(-?[0-9]{1,10})(\.[0-9]*)?", value(element, path))
    return int(found[1]) if found else default


def insert(parent: Element, child: Element) -> Element:
    """Add a child at its place in the parent's sequence, after others of its kind."""
    sequence = _SEQUENCES[tag_of(parent)].split()
    earlier = sequence[: sequence.index(tag_of(child)) + 1]
    place = max((n for n, each in enumerate(parent, 1) if tag_of(each) in earlier), default=0)
    parent.insert(place, child)
    return child


def ensure(parent: Element, path: str) -> Element:
    """The element at a path such as "tcPr/tcMar", made if it is missing."""
    for tag in filter(None, path.split("/")):
        found = first(parent, f"w:{tag}")
        parent = insert(parent, new(tag)) if found is None else found
    return parent


def put(parent: Element, path: str, /, **attributes: object) -> Element:
    """Set the property at a path such as "tcPr/shd", in place of any that was there."""
    above, _, tag = path.rpartition("/")
    parent = ensure(parent, above)
    drop(parent, f"w:{tag}")
    return insert(parent, new(tag, **attributes))


def detach(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def drop(parent: Element, path: str) -> None:
    for element in select(parent, path):
        detach(element)


def children(parent: Element, *tags: str) -> list[Element]:
    """The children with these tags, including those that a content control wraps."""
    found = []
    for child in parent:
        if tag_of(child) in tags:
            found.append(child)
        elif tag_of(child) in ("sdt", "sdtContent", "customXml"):
            found += children(child, *tags)
    return found


@cache
def _compiled(path: str) -> etree.XPath:
    return etree.XPath(path, namespaces=_NAMESPACES)
