"""From the lines that are asked for to an order's stored lines and totals."""

from collections.abc import Callable
from decimal import Decimal

from cowork_db import Row
from cowork_servers._kit import Context, ToolError, equal, not_found, without
from cowork_servers._shop import discounts, stock
from cowork_servers._shop.discounts import Item
from cowork_servers._shop.fields import (
    Money,
    Open,
    Quantity,
    Unlisted,
    amount,
    columns,
    news,
    parsed,
)
from cowork_servers._shop.products import with_skus
from cowork_servers._shop.store import COUPONS, MAX_ITEMS, PRODUCTS, VARIATIONS, first
from cowork_servers._shop.taxes import Taxes

LINES = ("line_items", "shipping_lines", "coupon_lines")
_AMOUNTS = ("subtotal", "total", "total_tax")


class Line(Open):
    product_id: int | None = None
    quantity: Quantity | None = None
    id: Unlisted[int] = None
    variation_id: Unlisted[int] = None
    sku: Unlisted[str] = None
    price: Unlisted[Money] = None


class _Shipping(Open):
    method_id: str | None = None
    total: Money = None


def priced(context: Context, old: Row, values: Row) -> Row:
    """The lines and totals of the order `old` once it is given these values."""
    order, taxes = old | values, Taxes.of(context, old | values)
    lines = _edited(old, values, "line_items", lambda was, entry: _line(context, was, entry))
    items = [_item(context, line) for line in lines]
    shipping = _edited(old, values, "shipping_lines", _shipping_line)
    coupons = _coupons(context, old, order, items)
    used = [{"code": c["code"], "discount": discounts.apply(context, c, items)} for c in coupons]
    for item in items:
        slug = item.product.get("tax_class")
        total, tax = taxes.split(item.worth - item.discount, slug)
        item.line.update(subtotal=taxes.split(item.worth, slug)[0], total=total, total_tax=tax)
    for line in shipping:
        is_free = any(coupon.get("free_shipping") for coupon in coupons)
        cost = Decimal(0) if is_free else amount(line.get("total"))
        line.update(total=cost, total_tax=taxes.on_shipping(cost))
    tax = _sum([*lines, *shipping], "total_tax")
    return {
        **dict(zip(LINES, (lines, shipping, used), strict=True)),
        "discount_total": _sum(lines, "subtotal") - _sum(lines, "total"),
        "shipping_total": _sum(shipping, "total"),
        "total_tax": tax,
        "total": _sum([*lines, *shipping], "total") + tax,
    }


def _sum(lines: list[Row], field: str) -> Decimal:
    return sum((line[field] for line in lines), Decimal(0))


def _edited(old: Row, values: Row, name: str, edit: Callable[[Row, Row], Row | None]) -> list[Row]:
    """An entry with an id changes that line, and one without adds a line. `edit` may remove it."""
    lines = {line.get("id", n): dict(line) for n, line in enumerate(old.get(name) or (), 1)}
    last = max(lines, default=0)
    for entry in values.get(name, ()):
        key = entry.pop("id", None)
        if key and (not isinstance(key, int) or key not in lines):
            raise not_found(f"id in {name}", key, map(str, lines))
        if not key:
            key = last = last + 1
        was = lines.get(key, {})
        if line := edit(was, news(entry, was)):
            lines[key] = {"id": key, **line}
        else:
            lines.pop(key, None)
    if len(lines) > MAX_ITEMS:
        raise ToolError(f"An order has {MAX_ITEMS} {name} at most.")
    return list(lines.values())


def _line(context: Context, was: Row, entry: Row) -> Row | None:
    values = columns(parsed(Line, entry), dict.fromkeys(_AMOUNTS, "Give the unit `price`."))
    if values.get("quantity") == 0:
        if not was:
            raise ToolError("A new line needs a quantity of 1 or more. To remove one, give its id.")
        return None
    if not was or values.keys() & {"product_id", "variation_id", "sku"}:
        same = {"product_id": was["product_id"]} if was and "sku" not in values else {}
        was = _offer(context, same | values) | {"quantity": was.get("quantity", 1)}
        values = without(values, "product_id", "variation_id", "sku")
    if (was | values).get("price") is None:
        raise ToolError(
            f"The product {was.get('product_id')} has no price. Give the line a `price`."
        )
    return was | values


def _offer(context: Context, wanted: Row) -> Row:
    """The product or variation that a line names, at today's price."""
    key, variation_key = wanted.get("product_id"), wanted.get("variation_id")
    if not variation_key and wanted.get("sku"):
        found = [ids for ids in with_skus(context, wanted["sku"]) if key in (None, ids[0])]
        if len(found) != 1:
            raise ToolError(f"The SKU {wanted['sku'][:200]!r} names no single product here.")
        key, variation_key = found[0]
    variation = {}
    if variation_key:
        variation = VARIATIONS.get(context, variation_key, equal("product_id", key))
        key = variation["product_id"]
    if key is None:
        raise ToolError("A line needs a `product_id`, a `variation_id` or a `sku`.")
    product = PRODUCTS.get(context, key)
    if product["status"] == "trash":
        raise ToolError(f"The product {key} is in the trash.")
    if not variation and first(context, VARIATIONS, equal("product_id", key)):
        raise ToolError(f"The product {key} has variations. Give the line a `variation_id`.")
    options = [str(attribute.get("option")) for attribute in variation.get("attributes") or ()]
    offer = product | {name: value for name, value in variation.items() if value is not None}
    return {
        "name": ", ".join([product["name"], *options]),
        "product_id": key,
        "variation_id": variation_key or 0,
        "sku": offer["sku"],
        "price": offer["price"],
    }


def _shipping_line(was: Row, entry: Row) -> Row | None:
    values = columns(parsed(_Shipping, entry), {"total_tax": "Leave it out."}, ["method_id"])
    return None if values.get("method_id", "") is None else was | values


def _item(context: Context, line: Row) -> Item:
    product = first(context, PRODUCTS, equal("id", line.get("product_id") or 0)) or {}
    variation = first(context, VARIATIONS, equal("id", line.get("variation_id") or 0))
    offer = (variation or product) | {"price": line.get("price")}
    return Item(line, product, stock.is_on_sale(offer))


def _coupons(context: Context, old: Row, order: Row, items: list[Item]) -> list[Row]:
    """The order's coupons. One that it had already is not tested again."""
    had = {str(line.get("code")).lower() for line in old.get("coupon_lines") or ()}
    coupons = {}
    for line in order.get("coupon_lines") or ():
        code = str(line.get("code"))
        if not (coupon := first(context, COUPONS, equal("code", code))):
            raise ToolError(f"There is no coupon {code[:200]!r}. Give coupon_lines without it.")
        if code.lower() not in had:
            discounts.require_usable(context, coupon, order, items)
        coupons[coupon["id"]] = coupon
    for coupon in coupons.values():
        if coupon.get("individual_use") and len(coupons) > 1:
            raise ToolError(f"The coupon {coupon['code']} cannot be combined with others.")
    return list(coupons.values())
