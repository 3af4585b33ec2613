"""Orders and their notes."""

from datetime import time
from typing import Any, Literal

from cowork_db import Row
from cowork_servers._emails.headers import owner
from cowork_servers._kit import Context, Effect, ToolError, among, between, contains, equal, without
from cowork_servers._shop import ledger
from cowork_servers._shop.fields import (
    Meta,
    Open,
    Reference,
    Several,
    Unlisted,
    amount,
    columns,
    entry_of,
    merge_into,
    moment,
    news,
    parsed,
)
from cowork_servers._shop.pricing import LINES, Line, priced
from cowork_servers._shop.store import (
    CUSTOMERS,
    GATEWAYS,
    NOTES,
    ORDERS,
    REFUNDS,
    Direction,
    batch,
    first,
    listed,
    ordered,
    save,
    shop,
    status_outside,
    trimmed,
    with_entry,
)

Status = Literal["pending", "processing", "on-hold", "completed", "cancelled", "refunded", "failed"]

# An order's title and slug are its number.
_SORTED_BY = {"date": ["date_created"], "include": []}
_OPEN = ("pending", "failed", "on-hold", "processing")
_DERIVED = {
    **dict.fromkeys(("total", "total_tax", "shipping_total", "discount_total"), "Edit the lines."),
    **dict.fromkeys(("date_paid", "date_completed"), "It follows the status."),
    "refunds": "Use woo_orders_refunds_create.",
    "notes": "Use woo_orders_notes_create.",
}


class OrderFields(Open):
    payment_method: str | None = None
    payment_method_title: str | None = None
    set_paid: bool | None = None
    billing: dict[str, Any] | None = None
    shipping: dict[str, Any] | None = None
    line_items: Several[Line] | None = None
    shipping_lines: Several[dict[str, Any]] | None = None
    coupon_lines: Unlisted[Several[dict[str, Any]]] = None
    status: Unlisted[Status] = None
    customer_id: Unlisted[int] = None
    meta_data: Unlisted[Several[Meta]] = None


@shop.tool(Effect.READS)
def woo_orders_list(
    context: Context,
    perPage: int | None = None,
    page: int | None = None,
    status: list[Status] | None = None,
    customer: int | None = None,
    product: int | None = None,
    dateAfter: str | None = None,
    dateBefore: str | None = None,
    orderby: Literal["date", "id", "include", "title", "slug"] | None = None,
    order: Direction | None = None,
    search: str | None = None,
    include: list[int] | None = None,
    fields: list[str] | None = None,
) -> Row:
    """List the orders outside the trash, highest id first, 10 a page (`perPage` up to 100).

    `customer` 0 means guests. Both ends of the dates count, and a plain date includes its whole
    day. Each word of `search` must be in the addresses or the coupons. `include` keeps only those
    ids, and `fields` only those fields.
    """
    start = moment(context, "dateAfter", dateAfter) if dateAfter else None
    end = moment(context, "dateBefore", dateBefore, time.max) if dateBefore else None
    words = (search or "").split()[:20]
    filters = [
        among("status", status) if status else status_outside(["trash"]),
        equal("customer_id", customer),
        None if product is None else with_entry("line_items", "product_id", [product]),
        between("date_created", start, end),
        *(contains(["billing", "shipping", "coupon_lines"], word) for word in words),
    ]
    rows = ordered(context, ORDERS, filters, _SORTED_BY.get(orderby or "", ["id"]), order, include)
    found = listed("orders", rows, page, perPage)
    return found | {"orders": trimmed(_shown(context, found["orders"]), fields)}


@shop.tool(Effect.READS)
def woo_orders_get(context: Context, orderId: int) -> Row:
    """Get one order with its refunds and notes.

    A line's `price` is the shelf price of a unit. What was paid for the line, after coupons, is
    its `total` plus its `total_tax`.
    """
    return _shown(context, [ORDERS.get(context, orderId)])[0]


@shop.tool(Effect.ADDS)
def woo_orders_create(context: Context, orderData: OrderFields) -> Row:
    """Create an order, and work out its totals. It is `pending`, or with `set_paid` `processing`.

    It also takes `customer_id`, `status`, `customer_note` and `coupon_lines`, as [{"code": "X"}].
    A line may have a `variation_id` and its own unit `price`. A shipping line has `method_id`,
    `method_title` and `total`, without tax.
    """
    return _save(context, {}, orderData)


@shop.tool(Effect.CHANGES)
def woo_orders_update(context: Context, orderId: int, orderData: dict[str, Any]) -> Row:
    """Change the given fields of an order. Totals and stock follow by themselves.

    Stock is taken when an order becomes processing, on-hold or completed, and put back when it
    becomes pending, cancelled or failed. No status returns money: that takes a refund.
    A line with an `id` changes that line (quantity 0 removes it), and one without adds a line.
    """
    old = woo_orders_get(context, orderId)
    return _save(context, old, parsed(OrderFields, news(orderData, old)))


@shop.tool(Effect.CHANGES)
def woo_orders_delete(context: Context, orderId: int, force: bool = False) -> Row:
    """Move an order to the trash, from which a new status restores it. Its stock is put back.

    With `force`, delete it for good, with its notes. Its refunds stay on record.
    """
    order = ORDERS.get(context, orderId)
    if not force:
        return write(context, order, {"status": "trash"})
    for note in NOTES.select(context, equal("order_id", orderId)):
        NOTES.delete(context, note["id"])
    ledger.post(context, order, {})
    return ORDERS.delete(context, orderId)


@shop.tool(Effect.CHANGES)
def woo_orders_batch_update(
    context: Context,
    create: list[dict[str, Any]] | None = None,
    update: list[Reference] | None = None,
    delete: list[int] | None = None,
) -> Row:
    """Create, change and delete for good up to 100 orders. If one fails, none is done."""
    return batch(
        create=(create, lambda data: _save(context, {}, parsed(OrderFields, data))),
        update=(update, lambda entry: woo_orders_update(context, *entry_of(entry))),
        delete=(delete, lambda key: woo_orders_delete(context, key, force=True)),
    )


@shop.tool(Effect.ADDS)
def woo_orders_notes_create(
    context: Context, orderId: int, note: str, customerNote: bool = False
) -> Row:
    """Add a note to an order, for good. The buyer sees it only with `customerNote`."""
    if not note.strip():
        raise ToolError("A note needs some text.")
    values = {"order_id": ORDERS.get(context, orderId)["id"], "note": note}
    author = owner(context).address
    return save(context, NOTES, {}, values, customer_note=customerNote, author=author)


def write(context: Context, old: Row, values: Row, **ours: Any) -> Row:
    """Store an order, and let the records that depend on it follow."""
    order = save(context, ORDERS, old, values, **ours)
    ledger.post(context, old, order)
    return order


def _shown(context: Context, orders: list[Row]) -> list[Row]:
    theirs = among("order_id", [order["id"] for order in orders])
    parts = {"refunds": REFUNDS, "notes": NOTES}
    found = {name: list(table.select(context, theirs)) for name, table in parts.items()}
    return [
        order | {name: [r for r in found[name] if r["order_id"] == order["id"]] for name in parts}
        for order in orders
    ]


def _save(context: Context, old: Row, fields: OrderFields) -> Row:
    values = columns(fields, _DERIVED)
    merge_into(values, old)
    _require_allowed(old, values)
    ours = _progress(context, old, values, is_paid=bool(values.pop("set_paid", False)))
    if values.get("customer_id"):
        customer = CUSTOMERS.get(context, values["customer_id"])
        ours |= {} if old else {name: customer[name] for name in ("billing", "shipping")}
    if "payment_method" in values:
        gateway = first(context, GATEWAYS, equal("id", values["payment_method"]))
        ours["payment_method_title"] = gateway["title"] if gateway else values["payment_method"]
    if not old or values.keys() & LINES:
        ours |= priced(context, old, ours | values)
        values = without(values, *LINES)
    return _shown(context, [write(context, old, values, **ours)])[0]


def _require_allowed(old: Row, values: Row) -> None:
    if not old.get("refunds"):
        return
    if values.keys() & LINES:
        raise ToolError("The lines of an order with a refund cannot be changed.")
    returned = sum(abs(amount(refund["amount"])) for refund in old["refunds"])
    is_reopened = values.get("status") not in (None, "refunded", "cancelled")
    if is_reopened and returned >= amount(old["total"]):
        raise ToolError("This order was refunded in full, which cannot be undone.")


def _progress(context: Context, old: Row, values: Row, is_paid: bool) -> Row:
    """The order's status, and the dates that a new status sets."""
    status = values.get("status") or old.get("status") or "pending"
    if is_paid and "status" not in values and status in _OPEN:
        status = "processing"
    progress: Row = {"status": status} if old else {"status": status, "customer_id": 0}
    if status == old.get("status") and not is_paid:
        return progress
    is_prepaid = status == "processing" and (old | values).get("payment_method") != "cod"
    reached = {
        "date_paid": is_paid or is_prepaid or status == "completed",
        "date_completed": status == "completed",
    }
    for name, is_reached in reached.items():
        if is_reached:
            progress[name] = old.get(name) or context.now
        elif old.get(name) == context.now and status in _OPEN:
            # A status that is taken back at once leaves no date behind.
            progress[name] = None
    return progress
