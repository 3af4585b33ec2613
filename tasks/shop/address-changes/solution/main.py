import re

from pytest_cowork import Desk

WORDS = (
    ("Shop order", "handed over", "Request: done", "Request: declined\nRule: {}"),
    ("Заказ в магазине", "передан", "Просьба: выполнена", "Просьба: отклонена\nПункт правил: {}"),
)
# A phrase by which to know each rule.
PHRASES = (
    {"stranger": "billing email", "gone": "handed over", "far": "city", "paid": "been paid"},
    {"stranger": "электронного", "gone": "передан", "far": "города", "paid": "Оплаченный"},
)


async def solve(episode):
    desk = Desk(episode)
    topic, handed_over, done, declined = desk.text(*WORDS)
    rules = re.findall(r"(\d)\. (.*)", await desk.read("Order_changes.docx"))
    numbers = {
        name: next(number for number, rule in rules if phrase in rule)
        for name, phrase in desk.text(*PHRASES).items()
    }
    stages = dict(await desk.read_cells("Dispatch.xlsx", "Log"))

    for mail in [each for each in await desk.mails(topic) if each["subject"].startswith(topic)]:
        key = int(mail["subject"].split()[-1])
        order = await desk.call("insales", "woo_orders_get", orderId=key)
        move = re.search(r"(?:City|Город): (.*)\n\w+: (.*)", mail["body"])
        obstacles = {
            "stranger": f"<{order['billing']['email']}>" not in mail["from"],
            "gone": handed_over in stages.get(key, ""),
            "far": move and move[1] != order["shipping"]["city"],
            "paid": not move and order["date_paid"],
        }
        broken = [numbers[name] for name, applies in obstacles.items() if applies]
        if not broken:
            change = {"shipping": {"address_1": move[2]}} if move else {"status": "cancelled"}
            await desk.call("insales", "woo_orders_update", orderId=key, orderData=change)
        answer = declined.format(broken[0]) if broken else done
        await desk.call("emails", "reply_email", email_id=mail["id"], body=answer)
