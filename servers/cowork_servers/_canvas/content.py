"""What a course is read through: modules and their items, pages and rubrics."""

from cowork_db import Row
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import (
    COMPLETIONS,
    ITEMS,
    MODULES,
    PAGES,
    RUBRICS,
    all_in,
    one_in,
    open_course,
)
from cowork_servers._kit import Context, Count, Effect, equal, without


@canvas.tool(Effect.READS)
def canvas_list_modules(context: Context, course_id: Count) -> list[Row]:
    """List a course's modules, with how many items each has and how many you have completed."""
    return [without(_module(context, m), "items") for m in all_in(context, MODULES, course_id)]


@canvas.tool(Effect.READS)
def canvas_get_module(context: Context, course_id: Count, module_id: Count) -> Row:
    """Get a module with its items."""
    return _module(context, one_in(context, MODULES, course_id, module_id))


@canvas.tool(Effect.READS)
def canvas_list_module_items(context: Context, course_id: Count, module_id: Count) -> list[Row]:
    """List a module's items, with whether you have completed each."""
    one_in(context, MODULES, course_id, module_id)
    return _with_progress(context, ITEMS.where(context, module_id=module_id))


@canvas.tool(Effect.READS)
def canvas_get_module_item(
    context: Context, course_id: Count, module_id: Count, item_id: Count
) -> Row:
    """Get a module item. Its `content_id` or `page_url` names what it leads to."""
    one_in(context, MODULES, course_id, module_id)
    return _with_progress(context, [ITEMS.get(context, item_id, equal("module_id", module_id))])[0]


@canvas.tool(Effect.ADDS)
def canvas_mark_module_item_complete(
    context: Context, course_id: Count, module_id: Count, item_id: Count
) -> Row:
    """Mark a module item as completed by you."""
    open_course(context, course_id)
    item = canvas_get_module_item(context, course_id, module_id, item_id)
    COMPLETIONS.require(context)
    if not item["completed"]:
        COMPLETIONS.insert(context, {"item_id": item_id, "user_id": ME})
    return item | {"completed": True}


@canvas.tool(Effect.READS)
def canvas_list_pages(context: Context, course_id: Count) -> list[Row]:
    """List a course's pages, without their text."""
    return [without(page, "body") for page in all_in(context, PAGES, course_id)]


@canvas.tool(Effect.READS)
def canvas_get_page(context: Context, course_id: Count, page_url: str) -> Row:
    """Get a page with its text, by the `url` that the list of pages gives."""
    return one_in(context, PAGES, course_id, page_url)


@canvas.tool(Effect.READS)
def canvas_list_rubrics(context: Context, course_id: Count) -> list[Row]:
    """List a course's rubrics, with their criteria and ratings as `data`."""
    return all_in(context, RUBRICS, course_id)


@canvas.tool(Effect.READS)
def canvas_get_rubric(context: Context, course_id: Count, rubric_id: Count) -> Row:
    """Get a rubric, with its criteria and ratings as `data`."""
    return one_in(context, RUBRICS, course_id, rubric_id)


def unlink(context: Context, kind: str, content_id: int) -> None:
    """Take out of the modules the items that lead to something that is being deleted."""
    for item in ITEMS.where(context, type=kind, content_id=content_id):
        ITEMS.delete(context, item["id"])


def _module(context: Context, module: Row) -> Row:
    items = _with_progress(context, ITEMS.where(context, module_id=module["id"]))
    done = sum(item["completed"] for item in items)
    return module | {"items_count": len(items), "items_completed": done, "items": items}


def _with_progress(context: Context, items: list[Row]) -> list[Row]:
    done = {row["item_id"] for row in COMPLETIONS.where(context, user_id=ME)}
    return [item | {"completed": item["id"] in done} for item in items]
