import json
from decimal import Decimal

HOLD = """
    UPDATE wc.orders SET status = 'on-hold', line_items = %(lines)s::jsonb, coupon_lines = '[]',
        discount_total = 0, total = %(goods)s + shipping_total * 1.22,
        total_tax = %(tax)s + shipping_total * 0.22
    WHERE id = %(id)s
"""
UNPAID = """
    UPDATE wc.orders SET payment_method = 'bacs', date_paid = NULL, transaction_id = NULL,
        payment_method_title = (SELECT title FROM wc.payment_gateways WHERE id = 'bacs')
    WHERE id = %(id)s
"""


def put_on_hold(scene, order, products, basket):
    """Makes it an order for just these units, priced as the shop would price it."""
    lines = []
    for product, units in zip(products, basket, strict=True):
        if units:
            tax = round(product["price"] * units * Decimal(22) / 122, 2)
            net = product["price"] * units - tax
            line = {"id": len(lines) + 1, **product, "variation_id": 0, "quantity": units}
            lines.append(line | {"subtotal": net, "total": net, "total_tax": tax})
    sums = {
        "goods": sum(line["price"] * line["quantity"] for line in lines),
        "tax": sum(line["total_tax"] for line in lines),
    }
    scene.query(HOLD, order | sums | {"lines": json.dumps(lines, default=float)})
    scene.query("DELETE FROM wc.order_notes WHERE order_id = %(id)s", order)
