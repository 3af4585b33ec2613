"""The tool for transitions between slides."""

from typing import Annotated, Any

from pptx.oxml import parse_xml
from pydantic import Field

from cowork_servers._kit import Context, Effect, choose
from cowork_servers._kit.slides import NAMESPACES, select
from cowork_servers._pptx.shelf import editing, reading
from cowork_servers._pptx.tools import pptx

_TYPES = (
    *("fade", "push", "wipe", "split", "cover", "pull", "cut", "dissolve", "zoom", "blinds"),
    *("checker", "circle", "comb", "diamond", "plus", "wedge", "wheel", "random"),
)
_SPEEDS = {"fast": 0.5, "med": 0.75, "slow": 1.0}


@pptx.tool(Effect.CHANGES)
def manage_slide_transitions(
    context: Context,
    slide_index: int,
    operation: str,
    transition_type: str | None = None,
    duration: Annotated[float, Field(ge=0.01, le=59)] = 1.0,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Get, set or remove the transition into a slide. `duration` is in seconds.

    transition_type: fade (the default), push, wipe, split, cover, cut, dissolve, zoom and others.
    """
    operation = choose("operation", operation, ("get", "set", "remove"))
    deck = (reading if operation == "get" else editing)(context, presentation_id)
    root = deck.slide(slide_index).element
    kind = choose("transition type", transition_type or "fade", _TYPES)
    if operation != "get":
        for old in select(root, "p:transition | mc:AlternateContent[.//p:transition]"):
            root.remove(old)
    if operation == "set":
        select(root, "p:cSld | p:clrMapOvr")[-1].addnext(_transition(kind, duration))
    for found in select(root, "p:transition | mc:AlternateContent/*/p:transition"):
        exact = select(found, "number(@p14:dur)") / 1000
        seconds = exact if exact > 0 else _SPEEDS.get(found.get("spd"), _SPEEDS["fast"])
        return {"transition_type": select(found, "local-name(*)") or None, "duration": seconds}
    return {"transition_type": None}


def _transition(kind: str, seconds: float) -> Any:
    """An exact duration is an extension of 2010. Older viewers get the nearest of three speeds."""
    speed = min(_SPEEDS, key=lambda name: abs(_SPEEDS[name] - seconds))
    prefixes = " ".join(f'xmlns:{each}="{NAMESPACES[each]}"' for each in ("mc", "p", "p14"))
    start, end = f'<p:transition spd="{speed}"', f"><p:{kind}/></p:transition>"
    return parse_xml(
        f"<mc:AlternateContent {prefixes}>"
        f'<mc:Choice Requires="p14">{start} p14:dur="{round(seconds * 1000)}"{end}</mc:Choice>'
        f"<mc:Fallback>{start}{end}</mc:Fallback></mc:AlternateContent>"
    )
