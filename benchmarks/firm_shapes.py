"""How varied the default firm's prose is, as the seat sees it in mail, chat and transcripts.

A sentence's shape is what remains of it, in lower case, once names, numbers and dates are masked.
A greeting or a signature in a mail counts as a sentence.

python benchmarks/firm_shapes.py
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date

from cowork_world._firm.language.cases import CASES, declined
from cowork_world._firm.language.reading import sentences
from cowork_world._firm.products import PRODUCTS
from cowork_world._firm.products.seat import Seat
from cowork_world._firm.store import world_at
from cowork_world._text import LANGUAGES, day_and_month

COLUMNS = {
    "mail": ("email.messages", "body_text"),
    "chat": ("slack.messages", "text"),
    "meetings": ("meetings.turns", "text"),
}


def names(seat: Seat) -> Iterator[str]:
    spec, side, words = seat.spec, seat.writer.side, seat.writer.book.words
    for who in (*spec.staff, *spec.clients):
        yield from (spec.human(who).first[side], seat.name(who))
    for named in (spec.organisations, *(kind for _, kind in spec.vocabulary)):
        yield from (name[side] for name in named.values())
    yield from (*words["days"], *words["weekdays"])


def masker(seat: Seat) -> Callable[[str], str]:
    forms = {declined(name, case).lower() for name in names(seat) for case in CASES}
    firsts = (day_and_month(date(2024, month, 1))[seat.writer.side] for month in range(1, 13))
    months = "|".join(each.split()[1].lower() for each in firsts)
    spelt = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{spelt}|\d+ (?:{months})|m-\d+)(?!\w)|\d+")
    return lambda sentence: pattern.sub("_", sentence.lower())


def texts(seat: Seat, product: str) -> Iterable[str]:
    table, column = COLUMNS[product]
    return (str(row[column]) for row in PRODUCTS[product](seat)[table])


def main() -> None:
    print("| Language | Product | Sentences | Shapes | Share of the commonest ten |")
    print("|---|---|---|---|---|")
    for lang in LANGUAGES:
        seat = Seat(world_at(None), lang)
        mask = masker(seat)
        counts = {
            product: Counter(
                mask(each) for text in texts(seat, product) for each in sentences(text)
            )
            for product in COLUMNS
        }
        counts["all"] = sum(counts.values(), Counter())
        for product, shapes in counts.items():
            share = sum(count for _, count in shapes.most_common(10)) / shapes.total()
            print(f"| {lang} | {product} | {shapes.total():,} | {len(shapes):,} | {share:.1%} |")


if __name__ == "__main__":
    main()
