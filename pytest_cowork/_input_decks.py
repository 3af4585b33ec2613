"""The decks that a task gives to the agent."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from cowork_servers._pptx import charts, storage, tables
from cowork_servers._pptx.fitting import Fit, Sizes
from cowork_servers._pptx.shelf import Deck, remove
from cowork_servers._pptx.text import set_notes, write
from pytest_cowork._layouts import as_text, require_slide

_AREA = (5, 23, 90, 70)


def build(slides: Iterable[Mapping[str, Any]], now: datetime) -> bytes:
    deck = Deck("", storage.blank(now))
    for at, given in enumerate(slides):
        require_slide(given)
        slide = deck.add_slide(deck.layout(0 if at == 0 and "text" in given else 1))
        write(deck.title(slide).text_frame, given.get("title", ""))
        if "text" in given:
            write(slide.placeholders[1].text_frame, "\n".join(given["text"]))
            Fit(slide.placeholders[1]).resize(Sizes(12, 24))
        else:
            remove(slide.placeholders[1])
        if "table" in given:
            _table(deck, slide, given["table"])
        if "chart" in given:
            _chart(deck, slide, given["chart"], now)
        if "notes" in given:
            set_notes(slide, given["notes"])
    return storage.dump(deck.file, now)


def _table(deck: Deck, slide: Any, rows: list[Mapping[str, Any]]) -> None:
    box = deck.share((*_AREA[:3], min(_AREA[3], 6 * (len(rows) + 1))))
    tables.draw_table(slide, box, as_text(rows), tables.Band(14), tables.Band(14))


def _chart(deck: Deck, slide: Any, rows: list[Mapping[str, Any]], now: datetime) -> None:
    category, *names = rows[0]
    series = [charts.Series(name=name, values=[row[name] for row in rows]) for name in names]
    data = charts.chart_data("column", [str(row[category]) for row in rows], series, now)
    shape = charts.draw_chart(slide, deck.share(_AREA), "column", data, charts.LEGENDS["bottom"])
    charts.label_values(shape.chart)
