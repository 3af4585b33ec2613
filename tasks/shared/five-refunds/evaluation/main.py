from pytest_cowork import Rows

LEFT = """
    SELECT %(Due)s - coalesce(sum(amount), 0) AS amount FROM wc.refunds WHERE order_id = %(Order)s
"""


def expect(scene):
    refunds = []
    for each in scene.values["returns"]:
        [left] = scene.query(LEFT, each)
        refund = {"order_id": each["Order"], "reason": each["Return ID"], "refunded_payment": True}
        refunds += [refund | left | {"line_items": []}] if left["amount"] > 0 else []
    return [Rows("wc.refunds", inserted=refunds, key="order_id")]
