"""Tools that read reviewers' comments."""

from collections import defaultdict
from typing import Any

from cowork_servers._kit import Context, Effect, choose
from cowork_servers._word.document import Document
from cowork_servers._word.markup import select, tag_of, value
from cowork_servers._word.places import in_the_flow, outside_the_flow
from cowork_servers._word.runs import characters, text_in
from cowork_servers._word.storage import load
from cowork_servers._word.tools import word

_MARKS = ".//w:commentRangeStart | .//w:commentRangeEnd | .//w:commentReference"


@word.tool(Effect.READS)
def get_all_comments(context: Context, filename: str) -> list[dict[str, Any]]:
    """List a document's comments: author, date, text, the text commented on, and its places."""
    return _comments(load(context, filename))


@word.tool(Effect.READS)
def get_comments_by_author(context: Context, filename: str, author: str) -> list[dict[str, Any]]:
    """List one author's comments. Give the whole name, in any letter case."""
    comments = _comments(load(context, filename))
    if not comments:
        return []
    name = choose("comment author", author, sorted({each["author"] for each in comments}))
    return [comment for comment in comments if comment["author"] == name]


@word.tool(Effect.READS)
def get_comments_for_paragraph(
    context: Context, filename: str, paragraph_index: int
) -> list[dict[str, Any]]:
    """List the comments on a paragraph, counted from 0 outside tables."""
    document = load(context, filename)
    document.paragraph(paragraph_index)
    place = {"paragraph_index": paragraph_index}
    return [comment for comment in _comments(document) if place in comment["places"]]


def _comments(document: Document) -> list[dict[str, Any]]:
    quotes, places = _anchors(document)
    return [
        {
            "id": (key := value(comment, "@w:id")),
            "author": value(comment, "@w:author"),
            "date": value(comment, "@w:date") or None,
            "text": text_in(comment),
            "commented_text": quotes[key].strip(),
            "places": places[key],
        }
        for comment in document.select("comments", "w:comment")
    ]


def _anchors(document: Document) -> tuple[dict[str, str], dict[str, list[dict[str, Any]]]]:
    """By comment id: the text that it spans, and the places that it touches."""
    quotes: dict[str, str] = defaultdict(str)
    places: dict[str, list[dict[str, Any]]] = defaultdict(list)
    spanning: set[str] = set()
    for paragraph, place in (*in_the_flow(document), *outside_the_flow(document)):
        touched = set(spanning)
        for item in select(paragraph, f"{_MARKS} | .//w:r/*"):
            if tag_of(item) == "commentRangeStart":
                spanning.add(value(item, "@w:id"))
            elif tag_of(item) in ("commentRangeEnd", "commentReference"):
                spanning.discard(value(item, "@w:id"))
                touched.add(value(item, "@w:id"))
            for key in spanning:
                quotes[key] += characters(item)
        for key in touched | spanning:
            quotes[key] += "\n"
            if place not in places[key][-1:]:
                places[key].append(place)
    return quotes, places
