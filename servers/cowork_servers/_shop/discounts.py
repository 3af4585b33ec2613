"""Whether an order may use a coupon, and how much that takes off each of its lines."""

from dataclasses import dataclass
from decimal import Decimal

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import Context, ToolError
from cowork_servers._shop.fields import amount, cents
from cowork_servers._shop.ledger import VOID
from cowork_servers._shop.store import ORDERS, status_outside, with_entry
from cowork_servers._shop.terms import below, terms


@dataclass
class Item:
    """A line of an order while it is priced. Amounts are at the shop's prices."""

    line: Row
    product: Row
    on_sale: bool
    discount: Decimal = Decimal(0)

    @property
    def worth(self) -> Decimal:
        return cents(amount(self.line.get("price")) * int(self.line["quantity"]))


def require_usable(context: Context, coupon: Row, order: Row, items: list[Item]) -> None:
    """For a coupon that is new to the order."""
    worth = sum(item.worth for item in items)
    least, most = amount(coupon.get("minimum_amount")), amount(coupon.get("maximum_amount"))
    expiry, limit = coupon.get("date_expires"), coupon["usage_limit"]
    allowed = [email.lower() for email in coupon.get("email_restrictions") or ()]
    each = coupon.get("usage_limit_per_user")
    faults = {
        "is not published": coupon.get("status", "publish") != "publish",
        # As ISO texts, because not every database stores a time with a zone here.
        f"expired at {expiry}": expiry and str(expiry) <= str(context.now),
        f"has been used {limit} times, its limit": limit and (coupon["usage_count"] or 0) >= limit,
        "has reached its limit for this buyer": each and _uses(context, coupon, order) >= each,
        "is for other billing addresses": allowed and _email(order) not in allowed,
        f"needs goods worth {least} or more": worth < least,
        f"is for goods worth {most} or less": 0 < most < worth,
        "applies to none of these products": not _eligible(context, coupon, items),
    }
    for fault, found in faults.items():
        if found:
            raise ToolError(f"The coupon {coupon['code']} {fault}.")


def apply(context: Context, coupon: Row, items: list[Item]) -> Decimal:
    """Add the coupon's discount to the items, on what earlier ones left. Returns all of it."""
    eligible = sorted(_eligible(context, coupon, items), key=lambda i: -amount(i.line.get("price")))
    size, given = amount(coupon["amount"]), Decimal(0)
    units_left = coupon.get("limit_usage_to_x_items") or sum(i.line["quantity"] for i in eligible)
    to_cover = sum(item.worth - item.discount for item in eligible)
    for item in eligible:
        left, units = item.worth - item.discount, min(units_left, item.line["quantity"])
        match coupon["discount_type"]:
            case "percent":
                share = left * units / item.line["quantity"] * size / 100
            case "fixed_product":
                share = min(size, left / item.line["quantity"]) * units
            case _:
                share = (size - given) * left / to_cover if to_cover else Decimal(0)
        share = min(cents(share), left)
        item.discount += share
        given, units_left, to_cover = given + share, units_left - units, to_cover - left
    return given


def _eligible(context: Context, coupon: Row, items: list[Item]) -> list[Item]:
    products, categories = coupon.get("product_ids"), coupon.get("product_categories")
    within = below(terms(context, "categories"), categories) if categories else set()

    def is_eligible(item: Item) -> bool:
        key = item.line.get("product_id")
        filed = any(term.get("id") in within for term in item.product.get("categories") or ())
        return (
            (not (products or categories) or key in (products or ()) or filed)
            and key not in (coupon.get("excluded_product_ids") or ())
            and not (item.on_sale and coupon.get("exclude_sale_items"))
        )

    return [item for item in items if is_eligible(item)]


def _email(order: Row) -> str:
    return str((order.get("billing") or {}).get("email") or "").lower()


def _uses(context: Context, coupon: Row, order: Row) -> int:
    """How many orders of the same account or billing address have the coupon."""
    same = sql.SQL("customer_id = {} OR lower(billing ->> 'email') = {}").format(
        order.get("customer_id") or None, _email(order) or None
    )
    with_it = with_entry("coupon_lines", "code", [coupon["code"]])
    return len(ORDERS.select(context, same, with_it, status_outside(VOID)))
