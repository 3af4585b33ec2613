"""What an order does to other records: stock, and the counts of sales and of coupons used.

All of it follows from the order as it stands, so to undo a change to an order undoes this too.
"""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from cowork_db import Row
from cowork_servers._kit import Context, equal
from cowork_servers._shop import stock
from cowork_servers._shop.fields import amount
from cowork_servers._shop.store import COUPONS, CUSTOMERS, PRODUCTS, first

VOID = ("cancelled", "failed", "trash")
NOT_SALES = (*VOID, "refunded")
_HOLDING_STOCK = ("processing", "on-hold", "completed", "refunded")
_COUNTERS = {
    "total_sales": (PRODUCTS, "id"),
    "orders_count": (CUSTOMERS, "id"),
    "total_spent": (CUSTOMERS, "id"),
    "usage_count": (COUPONS, "code"),
}


def post(context: Context, before: Row, after: Row) -> None:
    """Follow an order from one state to the next. Either is empty where it does not exist."""
    changes: dict[tuple[str, Any], Decimal] = defaultdict(Decimal)
    for order, sign in (before, -1), (after, 1):
        for column, key, size in _entries(order) if order else ():
            changes[column, key] += sign * amount(size)
    for (column, key), change in changes.items():
        if not change or not key:
            continue
        if column == "stock":
            stock.take(context, key[0], key[1], int(change))
            continue
        table, found_by = _COUNTERS[column]
        if row := first(context, table, equal(found_by, key)):
            table.update(context, row["id"], {column: amount(row[column]) + change})


def _entries(order: Row) -> Iterator[tuple[str, Any, object]]:
    status = order["status"]
    for line in order["line_items"] or ():
        product, quantity = line.get("product_id") or 0, line.get("quantity")
        if status in _HOLDING_STOCK:
            yield "stock", (product, line.get("variation_id")), quantity
        if status not in NOT_SALES:
            yield "total_sales", product, quantity
    if status not in NOT_SALES:
        yield "orders_count", order["customer_id"], 1
        yield "total_spent", order["customer_id"], order["total"]
    if status not in VOID:
        yield from (("usage_count", line.get("code"), 1) for line in order["coupon_lines"] or ())
