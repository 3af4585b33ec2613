ORDERS = """
    SELECT id, billing ->> 'email' AS buyer, total FROM wc.orders
    WHERE status = 'completed' AND payment_method = 'card' AND total > 4000
      AND date_completed > '2026-02-15' AND id NOT IN (SELECT order_id FROM wc.refunds)
    ORDER BY id
"""


def prepare(scene):
    random = scene.random
    orders = random.sample(scene.query(ORDERS), 5)
    # Under half of the order, so that the shop itself would let too much be refunded.
    returns = [
        {"Return ID": f"RMA-{number}", "Order": order["id"], "Due": int(order["total"] // 25 * 10)}
        for number, order in zip(sorted(random.sample(range(100, 1000), 5)), orders, strict=True)
    ]
    scene.write("returns.csv", scene.csv(returns))
    at = random.randrange(5)
    helper = random.choice(scene.staff(department=("Customer Support", "Поддержка клиентов")))
    scene.values.update(returns=returns, helper=helper, order=orders[at]["id"])
    scene.values.update(buyer=orders[at]["buyer"], part=returns[at]["Due"] * 4 // 10)
