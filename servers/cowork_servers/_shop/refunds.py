"""Refunds. No tool changes or removes one, so none can be hidden from a grader."""

from decimal import Decimal
from typing import Any

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, equal, not_found
from cowork_servers._shop.fields import (
    Figure,
    Money,
    Open,
    Quantity,
    Reference,
    Several,
    Unlisted,
    amount,
    cents,
    parsed,
)
from cowork_servers._shop.orders import write
from cowork_servers._shop.store import GATEWAYS, ORDERS, REFUNDS, first, save, shop

_PARTS = ("total", "total_tax")


class RefundLine(Reference):
    refund_total: Figure | None = None
    refund_tax: Several[dict[str, Any]] | None = None
    quantity: Unlisted[Quantity] = None


class _Tax(Open):
    refund_total: Figure


@shop.tool(Effect.CHANGES)
def woo_orders_refunds_create(
    context: Context,
    orderId: int,
    amount: Money = None,
    reason: str | None = None,
    refundPayment: bool = False,
    lineItems: Several[RefundLine] | None = None,
) -> Row:
    """Refund a paid order. This cannot be undone, and it moves no stock.

    Without `amount` it is the sum of `lineItems`, or else all that is left. A line has the `id` of
    an order's line, and a `quantity` or else a `refund_total` without tax. Its tax is in proportion
    unless `refund_tax` says otherwise. `refundPayment` sends the money back through the gateway;
    without it the refund is only recorded. An order refunded in full becomes `refunded`.
    """
    order = ORDERS.get(context, orderId)
    earlier = list(REFUNDS.select(context, equal("order_id", orderId)))
    left = _left(order, earlier)
    lines = _lines(order, earlier, lineItems or [])
    of_lines = sum(line[part] for line in lines for part in _PARTS)
    size = amount if amount is not None else of_lines if lines else left
    if not 0 < size <= left:
        raise ToolError(f"A refund must be above 0, and {left} of this order is left to refund.")
    if size < of_lines:
        raise ToolError(f"The lines come to {of_lines} with tax, which is more than `amount`.")
    if refundPayment:
        _require_gateway(context, order)
    values = {"order_id": orderId, "amount": size, "reason": reason}
    refund = save(context, REFUNDS, {}, values, refunded_payment=refundPayment, line_items=lines)
    # The goods of a cancelled order are back in stock, and `refunded` would take them out again.
    if size == left and order["status"] in ("processing", "on-hold", "completed"):
        write(context, order, {"status": "refunded"})
    return refund


@shop.tool(Effect.READS)
def woo_orders_refunds_list(context: Context, orderId: int) -> list[Row]:
    """List an order's refunds, the latest first."""
    own = equal("order_id", ORDERS.get(context, orderId)["id"])
    return list(REFUNDS.select(context, own, order=["-id"]))


@shop.tool(Effect.READS)
def woo_orders_refunds_get(context: Context, orderId: int, refundId: int) -> Row:
    """Get one refund of an order."""
    return REFUNDS.get(context, refundId, equal("order_id", ORDERS.get(context, orderId)["id"]))


def _left(order: Row, earlier: list[Row]) -> Decimal:
    if order["status"] == "trash":
        raise ToolError("This order is in the trash. Give it a status first.")
    if order["status"] in ("pending", "failed", "cancelled") and not order.get("date_paid", True):
        raise ToolError(f"This order is {order['status']} and was never paid.")
    return amount(order["total"]) - sum(abs(amount(refund["amount"])) for refund in earlier)


def _lines(order: Row, earlier: list[Row], wanted: list[RefundLine]) -> list[Row]:
    sold = {line.get("id", n): line for n, line in enumerate(order["line_items"] or (), 1)}
    before = [line for refund in earlier for line in refund.get("line_items") or ()]
    lines: list[Row] = []
    for entry in wanted:
        if entry.id not in sold:
            raise not_found("line of this order with the id", entry.id, map(str, sold))
        taken = [line for line in (*before, *lines) if line.get("id") == entry.id]
        left = {
            part: amount(sold[entry.id].get(part)) - sum(abs(amount(t.get(part))) for t in taken)
            for part in ("quantity", *_PARTS)
        }
        product = {"id": entry.id, "product_id": sold[entry.id].get("product_id")}
        lines.append(product | _share(entry, left))
    return lines


def _share(entry: RefundLine, left: dict[str, Decimal]) -> Row:
    """The part of what is left of a line that the entry asks for. By default, all of it."""
    if entry.model_extra:
        raise ToolError("A refund's line takes id, quantity, refund_total and refund_tax.")
    if entry.refund_total is not None:
        quantity = Decimal(entry.quantity or 0)
        part = entry.refund_total / left["total"] if left["total"] else Decimal(0)
    else:
        quantity = left["quantity"] if entry.quantity is None else Decimal(entry.quantity)
        part = quantity / left["quantity"] if left["quantity"] else Decimal(0)
    # The amount with tax is rounded as a whole, so that a unit is refunded at what it cost.
    tax = cents(left["total_tax"] * part)
    total = entry.refund_total
    if total is None:
        total = cents((left["total"] + left["total_tax"]) * part) - tax
    if entry.refund_tax is not None:
        tax = sum((parsed(_Tax, each).refund_total for each in entry.refund_tax), Decimal(0))
    share = {"quantity": quantity, "total": total, "total_tax": tax}
    if any(share[name] > left[name] for name in left):
        rest = ", ".join(f"{name} {size}" for name, size in left.items())
        raise ToolError(f"Of the line {entry.id}, this is left to refund: {rest}.")
    return share


def _require_gateway(context: Context, order: Row) -> None:
    gateway = first(context, GATEWAYS, equal("id", order.get("payment_method") or "")) or {}
    supports = gateway.get("method_supports")
    if supports is not None and "refunds" not in supports:
        raise ToolError(
            f"{gateway['title']} cannot send money back. Leave refundPayment false to record a "
            "refund that is paid out by hand."
        )
