"""Whether a task is still the one that a baseline ran."""

from collections.abc import Iterable, Mapping

from cowork_servers import FIRM_SERVERS
from pytest_cowork._results.statistics import Result
from pytest_cowork._results.worlds import name_in
from pytest_cowork._task import UPSTREAM

PRODUCTS_OF = {
    "arxiv-latex": ("papers",),
    "arxiv_local": ("papers",),
    "canvas": ("learning",),
    "clickhouse": ("hr", "sales", "support"),
    "clio": ("practice",),
    "desktop": (),
    "emails": ("mail",),
    "excel": (),
    "fetch": (),
    "filesystem": (),
    "forms": ("forms",),
    "google_calendar": ("calendar",),
    "google_forms": ("forms",),
    "google_sheet": ("sheets",),
    "howtocook": ("recipes",),
    "hr1c": ("hr",),
    "imanage": ("documents",),
    "insales": ("shop",),
    "kulinar": ("recipes",),
    "meetings": ("meetings",),
    "memory": (),
    "moex-finance": ("exchange",),
    "notion": ("wiki",),
    "pdf-tools": (),
    "playwright_with_chunk": (),
    "pptx": (),
    "rail_12306": ("rail",),
    "rzd": ("rail",),
    "scholarly": ("papers",),
    "slack": ("chat",),
    "snowflake": ("hr", "sales", "support"),
    "teamly": ("wiki",),
    "terminal": (),
    "woocommerce": ("shop",),
    "word": (),
    "yahoo-finance": ("exchange",),
    "youtube": ("video",),
    "youtube-transcript": ("video",),
}
"""The products of the world that each server shows. Any other server is taken to show them all."""

# What a project's own seeders add, which may be rows of any table.
_OWN = "own"


def what_changed(
    before: Iterable[Result],
    after: Iterable[Result],
    world_before: Mapping[str, str],
    world_after: Mapping[str, str],
) -> str | None:
    """Given a task's lines and the digests of its world in one language. None if nothing did."""
    lines = [*before, *after]
    # An episode whose worker died has no digest, and a language that never started has no world.
    if len({line["task_digest"] for line in lines if line.get("task_digest")}) > 1:
        return "its files"
    if not (world_before and world_after):
        return None
    name = name_in(lines)
    # An earlier release kept only the first episode's world, which may be another task's.
    if name is None and (UPSTREAM in world_before) != (UPSTREAM in world_after):
        return None
    servers = {server for line in lines for server in line.get("servers", ())}
    # Outside the firm, a server of such a name is the project's own.
    ours = PRODUCTS_OF.keys() - (() if name not in (None, UPSTREAM) else FIRM_SERVERS)
    seen = {p for s in servers for p in (PRODUCTS_OF[s] if s in ours else world_before)}
    seen |= {_OWN} if seen else set()
    # An upstream evaluator may read any table, whichever servers its task lists.
    seen.add(UPSTREAM)
    changed = sorted(name for name in seen if world_before.get(name) != world_after.get(name))
    return f"the world's {', '.join(changed)}" if changed else None
