"""The shop's settings, its status report and the tools that maintain it."""

from collections import Counter
from typing import Literal, get_args

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Table, equal
from cowork_servers._shop.store import (
    COUPONS,
    CUSTOMERS,
    ORDERS,
    PRODUCTS,
    SETTINGS,
    VARIATIONS,
    first,
    shop,
)
from cowork_servers._shop.terms import TERMS, terms

STATUS = Table("wc.system_status", "status section", key="key")

Group = Literal[
    "general",
    "products",
    "tax",
    "shipping",
    "checkout",
    "account",
    "email",
    "integration",
    "advanced",
    "rest-api",
]
Chore = Literal[
    "clear_transients",
    "clear_expired_transients",
    "clear_orphaned_variations",
    "add_order_indexes",
    "recount_terms",
    "reset_roles",
    "clear_sessions",
    "clear_template_cache",
    "clear_system_status_theme_info_cache",
]

# What each does, and the counts in the status report's `maintenance` section that it brings to 0.
_CHORES: dict[Chore, tuple[str, ...]] = {
    "clear_transients": ("Drop all cached values.", "transients", "expired_transients"),
    "clear_expired_transients": ("Drop the cached values that expired.", "expired_transients"),
    "clear_orphaned_variations": ("Delete the variations whose product is gone.",),
    "add_order_indexes": ("Index the addresses of old orders.", "unindexed_orders"),
    "recount_terms": ("Count the published products of each category and tag.",),
    "reset_roles": ("Give the roles their default rights.", "altered_roles"),
    "clear_sessions": ("End all shoppers' sessions and empty their carts.", "sessions"),
    "clear_template_cache": ("Drop the cached page templates.", "cached_templates"),
    "clear_system_status_theme_info_cache": ("Drop the theme's cached details.", "cached_themes"),
}
_ORPHANED = sql.SQL("NOT EXISTS (SELECT FROM wc.products p WHERE p.id = product_id)")


@shop.tool(Effect.READS)
def woo_settings_list(context: Context) -> list[Row]:
    """List the groups of settings, each with its number of options."""
    counts = Counter(row["group_id"] for row in SETTINGS.select(context))
    return [{"id": group, "options": counts[group]} for group in get_args(Group)]


@shop.tool(Effect.READS)
def woo_settings_get(context: Context, groupId: Group) -> list[Row]:
    """Get the options of one group of settings."""
    return list(SETTINGS.select(context, equal("group_id", groupId)))


@shop.tool(Effect.READS)
def woo_system_status(context: Context) -> Row:
    """Report on the shop's software, what awaits maintenance, and how many records it has."""
    tables = PRODUCTS, VARIATIONS, ORDERS, CUSTOMERS, COUPONS
    records = {table.name.removeprefix("wc."): len(table.select(context)) for table in tables}
    records["orphaned_variations"] = len(VARIATIONS.select(context, _ORPHANED))
    return {row["key"]: row["data"] for row in STATUS.select(context)} | {"records": records}


@shop.tool(Effect.READS)
def woo_system_tools_list(context: Context) -> list[Row]:
    """List the maintenance tools."""
    return [{"id": chore, "description": words[0]} for chore, words in _CHORES.items()]


@shop.tool(Effect.CHANGES)
def woo_system_tools_run(context: Context, toolId: Chore) -> Row:
    """Run a maintenance tool, and tell how many things it dealt with."""
    if toolId == "recount_terms":
        return {kind: {t["slug"]: t["count"] for t in terms(context, kind)} for kind in TERMS}
    if toolId == "clear_orphaned_variations":
        orphans = VARIATIONS.select(context, _ORPHANED)
        return {"orphaned_variations": len([VARIATIONS.delete(context, v["id"]) for v in orphans])}
    section = first(context, STATUS, equal("key", "maintenance"))
    waiting = section["data"] if section else {}
    done = {name: waiting.get(name, 0) for name in _CHORES[toolId][1:]}
    if any(done.values()):
        STATUS.update(context, "maintenance", {"data": waiting | dict.fromkeys(done, 0)})
    return done
