from datetime import datetime, time

from pytest_cowork import Mail, Rows

SPENT = """
    SELECT c.id, email,
           sum(total - (SELECT coalesce(sum(amount), 0) FROM wc.refunds WHERE order_id = o.id))
    FROM wc.customers c JOIN wc.orders o ON customer_id = c.id
    WHERE c.id = ANY(%s) AND status = 'completed'
      AND o.date_created::date BETWEEN '2026-01-01' AND '2026-02-28'
    GROUP BY c.id ORDER BY 1
"""
TERMS = {
    "status": "publish",
    "usage_limit": 1,
    "usage_count": 0,
    **dict.fromkeys(("usage_limit_per_user", "limit_usage_to_x_items")),
    **dict.fromkeys(("minimum_amount", "maximum_amount")),
    **dict.fromkeys(("individual_use", "free_shipping", "exclude_sale_items"), False),
    **{name: [] for name in ("product_ids", "excluded_product_ids", "product_categories")},
}


def expect(scene):
    text, values, coupons, mails = scene.text, scene.values, [], []
    expiry = datetime.combine(values["expires"], time(), scene.now.tzinfo)
    for member in scene.query(SPENT, [list(values["fixed"])]):
        reached = [tier for tier in values["tiers"] if member["sum"] >= tier[1]]
        if not reached:
            continue
        *_, percent, roubles = reached[-1]
        kind, amount = (
            ("fixed_cart", roubles) if values["fixed"][member["id"]] else ("percent", percent)
        )
        code = f"CLUB-{member['id']}"
        coupon = {"code": code, "discount_type": kind, "amount": amount, "date_expires": expiry}
        coupons.append(coupon | {"email_restrictions": [member["email"]], **TERMS})
        facts = {text("Code", "Код"): code, text("You spent", "Ваши покупки"): member["sum"]}
        subject = text("Your club coupon", "Ваш клубный купон")
        mails.append(Mail(to=member["email"], subject=subject, states=facts))
    return [Rows("wc.coupons", inserted=coupons, key="code"), *mails]
