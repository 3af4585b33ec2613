"""Coupons as records. `discounts` applies them to orders."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, contains, equal
from cowork_servers._shop.fields import (
    Money,
    Open,
    Quantity,
    Several,
    Unlisted,
    amount,
    columns,
    moment,
    news,
    parsed,
)
from cowork_servers._shop.store import (
    CATEGORIES,
    COUPONS,
    PRODUCTS,
    listed,
    require_unused,
    save,
    shop,
    status_outside,
)

Kind = Literal["percent", "fixed_cart", "fixed_product"]

_EMPTIABLE = (
    *("date_expires", "usage_limit", "usage_limit_per_user", "limit_usage_to_x_items"),
    *("minimum_amount", "maximum_amount"),
)
_REFERENCES = {
    "product_ids": PRODUCTS,
    "excluded_product_ids": PRODUCTS,
    "product_categories": CATEGORIES,
}


class CouponFields(Open):
    code: str | None = None
    discount_type: Kind | None = None
    amount: Money = None
    date_expires: Annotated[str | None, Field(description="A plain date means its 00:00")] = None
    individual_use: bool | None = None
    product_ids: Several[int] | None = None
    excluded_product_ids: Several[int] | None = None
    usage_limit: Quantity | None = None
    usage_limit_per_user: Quantity | None = None
    limit_usage_to_x_items: Quantity | None = None
    free_shipping: bool | None = None
    exclude_sale_items: bool | None = None
    minimum_amount: Money = None
    maximum_amount: Money = None
    status: Unlisted[Literal["publish", "draft"]] = None
    product_categories: Unlisted[Several[int]] = None
    email_restrictions: Unlisted[Several[str]] = None


class NewCoupon(CouponFields):
    code: str
    discount_type: Kind
    amount: Money


@shop.tool(Effect.READS)
def woo_coupons_list(
    context: Context,
    perPage: int | None = None,
    page: int | None = None,
    search: str | None = None,
    code: str | None = None,
) -> Row:
    """List the coupons outside the trash, highest id first, 10 a page (`perPage` up to 100).

    `search` looks in codes and descriptions.
    """
    kept = status_outside(["trash"]) if "status" in COUPONS.columns(context) else None
    filters = kept, contains(["code", "description"], search), equal("code", code or None)
    return listed("coupons", COUPONS.select(context, *filters, order=["-id"]), page, perPage)


@shop.tool(Effect.READS)
def woo_coupons_get(context: Context, couponId: int) -> Row:
    """Get one coupon."""
    return COUPONS.get(context, couponId)


@shop.tool(Effect.ADDS)
def woo_coupons_create(context: Context, couponData: NewCoupon) -> Row:
    """Create a coupon with a new code.

    It also takes `description`, `product_categories` (ids) and `email_restrictions` (addresses).
    """
    return _save(context, {}, couponData, usage_count=0)


@shop.tool(Effect.CHANGES)
def woo_coupons_update(context: Context, couponId: int, couponData: dict[str, Any]) -> Row:
    """Change the given fields of a coupon. Null or 0 removes a limit or the expiry."""
    old = COUPONS.get(context, couponId)
    return _save(context, old, parsed(CouponFields, news(couponData, old)))


@shop.tool(Effect.CHANGES)
def woo_coupons_delete(context: Context, couponId: int, force: bool = True) -> Row:
    """Delete a coupon for good. With `force` false, move it to the trash instead."""
    if force:
        return COUPONS.delete(context, couponId)
    return save(context, COUPONS, COUPONS.get(context, couponId), {"status": "trash"})


def _save(context: Context, old: Row, fields: CouponFields, **ours: Any) -> Row:
    values = columns(fields, {"usage_count": "It follows the orders."}, _EMPTIABLE)
    if "code" in values:
        values["code"] = values["code"].strip()
        require_unused(context, COUPONS, "code", values["code"], old)
    values |= {name: values[name] or None for name in _EMPTIABLE if name in values}
    if values.get("date_expires"):
        values["date_expires"] = _expiry(context, values["date_expires"])
    for name, table in _REFERENCES.items():
        if name in values:
            values[name] = sorted({table.get(context, key)["id"] for key in values[name]})
    _require_sense(old | values)
    return save(context, COUPONS, old, values, **ours)


def _expiry(context: Context, text: str) -> datetime:
    expiry = moment(context, "date_expires", text)
    if not 1900 <= expiry.year < 3000:
        raise ToolError("date_expires must be in the years 1900 to 2999.")
    return expiry


def _require_sense(coupon: Row) -> None:
    if not coupon["code"] or coupon.get("amount") is None:
        raise ToolError("A coupon needs a `code` and an `amount`.")
    if coupon["discount_type"] == "percent" and amount(coupon["amount"]) > 100:
        raise ToolError("A percent coupon's amount is 100 at most.")
    if 0 < amount(coupon.get("maximum_amount")) < amount(coupon.get("minimum_amount")):
        raise ToolError("maximum_amount must not be below minimum_amount.")
