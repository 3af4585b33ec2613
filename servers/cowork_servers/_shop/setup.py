"""How the shop delivers, takes payment and tells other systems. Nothing leaves the machine."""

import re
from typing import Any, Literal

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Table, ToolError, choose, equal, given, without
from cowork_servers._shop.store import GATEWAYS, holding, listed, require_unused, save, shop

ZONES = Table("wc.shipping_zones", "shipping zone")
ZONE_LOCATIONS = Table("wc.shipping_zone_locations", "location")
ZONE_METHODS = Table("wc.shipping_zone_methods", "zone's method")
METHODS = Table("wc.shipping_methods", "shipping method")
WEBHOOKS = Table("wc.webhooks", "webhook")

HookStatus = Literal["active", "paused", "disabled"]
Topic = Literal[
    "coupon.created",
    "coupon.updated",
    "coupon.deleted",
    "customer.created",
    "customer.updated",
    "customer.deleted",
    "order.created",
    "order.updated",
    "order.deleted",
    "product.created",
    "product.updated",
    "product.deleted",
]

_BUILT_IN = {
    "flat_rate": "Flat rate",
    "free_shipping": "Free shipping",
    "local_pickup": "Local pickup",
}


@shop.tool(Effect.READS)
def woo_shipping_zones_list(context: Context) -> list[Row]:
    """List the shipping zones with their locations, in the `order` in which they are matched."""
    zones = sorted(ZONES.select(context), key=lambda zone: zone.get("order") or 0)
    return [_located(context, zone) for zone in zones]


@shop.tool(Effect.READS)
def woo_shipping_zones_get(context: Context, zoneId: int) -> Row:
    """Get one shipping zone with its locations."""
    return _located(context, ZONES.get(context, zoneId))


@shop.tool(Effect.ADDS)
def woo_shipping_zones_create(context: Context, name: str, order: int | None = None) -> Row:
    """Create a shipping zone with a new name."""
    _require_name(context, name, {})
    return _located(context, ZONES.insert(context, {"name": name, "order": order}))


@shop.tool(Effect.CHANGES)
def woo_shipping_zones_update(
    context: Context, zoneId: int, name: str | None = None, order: int | None = None
) -> Row:
    """Rename a shipping zone, or change its place in the order."""
    if name is not None:
        _require_name(context, name, {"id": zoneId})
    return _located(context, ZONES.update(context, zoneId, given(name=name, order=order)))


@shop.tool(Effect.READS)
def woo_shipping_zone_methods_list(context: Context, zoneId: int) -> list[Row]:
    """List a zone's shipping methods. Their costs are without tax."""
    return list(ZONE_METHODS.select(context, equal("zone_id", ZONES.get(context, zoneId)["id"])))


@shop.tool(Effect.ADDS)
def woo_shipping_zone_methods_create(
    context: Context,
    zoneId: int,
    methodId: str,
    enabled: bool = True,
    settings: dict[str, Any] | None = None,
) -> Row:
    """Add a method to a zone: flat_rate, free_shipping or local_pickup.

    `settings` has values such as {"title": "Courier", "cost": 300} or {"min_amount": 5000}.
    """
    titles = _BUILT_IN | {row["id"]: row["title"] for row in METHODS.select(context)}
    method = choose("shipping method", methodId, titles)
    values = {"zone_id": ZONES.get(context, zoneId)["id"], "settings": settings}
    return ZONE_METHODS.insert(
        context,
        values | {"method_title": titles[method]},
        method_id=method,
        title=(settings or {}).get("title") or titles[method],
        enabled=enabled,
    )


@shop.tool(Effect.READS)
def woo_payment_gateways_list(context: Context) -> list[Row]:
    """List the payment gateways, enabled or not."""
    return list(GATEWAYS.select(context))


@shop.tool(Effect.READS)
def woo_payment_gateways_get(context: Context, gatewayId: str) -> Row:
    """Get one payment gateway."""
    return GATEWAYS.get(context, gatewayId)


@shop.tool(Effect.CHANGES)
def woo_payment_gateways_update(
    context: Context,
    gatewayId: str,
    enabled: bool | None = None,
    title: str | None = None,
    description: str | None = None,
    settings: dict[str, Any] | None = None,
) -> Row:
    """Change the given fields of a gateway. `settings` keeps the keys that are not given."""
    if settings is not None:
        settings = (GATEWAYS.get(context, gatewayId).get("settings") or {}) | settings
    values = given(enabled=enabled, title=title, description=description, settings=settings)
    return GATEWAYS.update(context, gatewayId, values)


@shop.tool(Effect.READS)
def woo_webhooks_list(
    context: Context,
    perPage: int | None = None,
    page: int | None = None,
    status: HookStatus | None = None,
) -> Row:
    """List the webhooks, without their secrets."""
    rows = WEBHOOKS.select(context, holding(context, WEBHOOKS, "status", status), order=["-id"])
    return listed("webhooks", [_discreet(row) for row in rows], page, perPage)


@shop.tool(Effect.ADDS)
def woo_webhooks_create(
    context: Context,
    name: str,
    topic: Topic,
    delivery_url: str,
    status: HookStatus = "active",
    secret: str | None = None,
) -> Row:
    """Register a webhook."""
    if not re.fullmatch(r"https?://[^\s/]+\S*", delivery_url):
        raise ToolError("delivery_url must be a whole address, such as https://crm.example/hook.")
    values = given(name=name, topic=topic, delivery_url=delivery_url, status=status, secret=secret)
    return _discreet(save(context, WEBHOOKS, {}, values))


def _require_name(context: Context, name: str, zone: Row) -> None:
    if not name.strip():
        raise ToolError("A shipping zone needs a name.")
    require_unused(context, ZONES, "name", name, zone)


def _located(context: Context, zone: Row) -> Row:
    return zone | {"locations": list(ZONE_LOCATIONS.select(context, equal("zone_id", zone["id"])))}


def _discreet(webhook: Row) -> Row:
    return without(webhook, "secret")
