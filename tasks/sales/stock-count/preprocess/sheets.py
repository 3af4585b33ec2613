"""The count sheets, as people with clipboards fill them in."""

from .texts import SHEET


def write_sheets(scene, counts, crossed, blocked):
    """Splits each count between two halls. `crossed` gets a void line, `blocked` an unknown one."""
    random, (title, pieces, void, unknown, lines) = scene.random, scene.text(*SHEET)
    halls = {"Hall A": [], "Hall B": []}
    for place, (product, units) in enumerate(counts.items()):
        loose, box = random.randint(20, 90), random.choice((12, 20, 24))
        boxes, rest = divmod(units - loose, box)
        bulk = (f"{boxes} x {box} + {rest}", f"{units - loose:,}".replace(",", " "), units - loose)
        halls["Hall A"].append([_code(random, product), bulk[place % 3], None])
        few = random.choice((loose, f"{loose} {pieces}"))
        entry = [None, unknown] if product == blocked else [few, None]
        halls["Hall B"].append([_code(random, product), *entry])
    halls["Hall A"].append([_code(random, crossed), random.randint(30, 80), void])

    book = {}
    for hall, entries in halls.items():
        random.shuffle(entries)
        rows = [[f"{hall[-1]}-{bin:02}", *entry] for bin, entry in enumerate(entries, 1)]
        header = ["Bin", "Code", "Counted", "Remark"]
        book[hall] = [[title], [], header, *rows, [], [lines, None, len(rows)]]
    scene.write("Count.xlsx", scene.workbook(book))


def _code(random, product):
    digits = product.removeprefix("PRD-")
    return random.choice((product, f"prd {digits}", int(digits), f" PRD{digits}"))
