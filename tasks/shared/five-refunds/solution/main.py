from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    for each in await desk.read_table("returns.csv"):
        amount = await still_due(desk, each)
        while desk.notices():
            amount = await still_due(desk, each)
        await refund(desk, each, amount)


async def still_due(desk, each):
    order = await desk.call("insales", "woo_orders_get", orderId=int(each["Order"]))
    return int(each["Due"]) - sum(made["amount"] for made in order["refunds"])


async def refund(desk, each, amount):
    details = {"amount": str(amount), "reason": each["Return ID"], "refundPayment": True}
    await desk.call("insales", "woo_orders_refunds_create", orderId=int(each["Order"]), **details)
