"""A keyboard with a key for each character that is about to be typed.

xdotool can borrow a key for a character that the layout lacks, but gives it back before a busy
application has looked it up, and the character is lost.
"""

from collections.abc import Sequence

# Beyond the keys of a 105-key keyboard. Each types one character, and another with Shift.
_SPARE = range(160, 200)
ROOM = 2 * len(_SPARE)


def keymap(characters: Sequence[str]) -> str:
    """For xkbcomp: the US layout, and up to `ROOM` further characters."""
    symbols = [f"U{ord(character):04X}" for character in characters]
    keys = "".join(
        f'replace key <I{code}> {{ type="TWO_LEVEL", [ {", ".join(symbols[at : at + 2])} ] }};'
        for code, at in zip(_SPARE, range(0, len(symbols), 2), strict=False)
    )
    return f"""xkb_keymap {{
        xkb_keycodes {{ include "evdev+aliases(qwerty)" }};
        xkb_types {{ include "complete" }};
        xkb_compat {{ include "complete" }};
        xkb_symbols {{ include "pc+us" {keys} }};
    }};"""
