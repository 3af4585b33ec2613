"""Whether a task is still the one that a baseline ran."""

from collections.abc import Iterable, Mapping

from pytest_cowork._results.statistics import Result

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
_UPSTREAM = "upstream"


def what_changed(
    before: Iterable[Result],
    after: Iterable[Result],
    world_before: Mapping[str, str],
    world_after: Mapping[str, str],
) -> str | None:
    """Given a task's lines and the world's digests in one language. None if nothing did."""
    lines = [*before, *after]
    # An episode whose worker died has no digest, and a language that never started has no world.
    if len({line["task_digest"] for line in lines if line.get("task_digest")}) > 1:
        return "its files"
    if not (world_before and world_after):
        return None
    servers = {server for line in lines for server in line.get("servers", ())}
    seen = {product for server in servers for product in PRODUCTS_OF.get(server, world_before)}
    seen |= {_OWN} if seen else set()
    # An upstream evaluator may read any table, whichever servers its task lists.
    seen.add(_UPSTREAM)
    changed = sorted(name for name in seen if world_before.get(name) != world_after.get(name))
    return f"the world's {', '.join(changed)}" if changed else None
