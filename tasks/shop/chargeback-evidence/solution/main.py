import re
from datetime import date
from decimal import Decimal

from pytest_cowork import Desk

DISPUTE = r"(CB-\d+) +(\d+) +([\d.]+) +([\d-]+)"
HEADER = ["Case", "Order", "Signed", "Refunded", "Contested", "Accepted"]
WORDS = (
    ("Card disputes", "signed", "Dispute response", "Contested", "Not answered"),
    ("Оспоренные платежи", "подпись", "Ответ по спорам", "Опротестовано", "Без ответа"),
)


async def solve(episode):
    desk = Desk(episode)
    new, since, old = await limits(desk)
    return await answer(desk, limit_on=lambda day: new if day >= since else old)


async def limits(desk):
    """The small-claims limit, the day from which it applies, and the one before it."""
    title = desk.text("Card disputes in the online shop", "Споры по карточным платежам")
    policy = (await desk.call("teamly", "get_page", title=title))["body"]
    _, new, since, old = re.findall(r"\d[\d-]+", policy)
    return int(new), since, int(old)


async def answer(desk, limit_on):
    topic, signature, subject, contested, unanswered = desk.text(*WORDS)
    [mail] = [each for each in await desk.mails(topic) if each["subject"] == topic]
    notice = await desk.read(await desk.download(mail, "Disputes.pdf"))
    days = int(re.search(r"(\d+)\s+(?:calendar|календарных)", notice)[1])
    log = await desk.read_table("Deliveries.xlsx", "Log")
    signed = {str(row["Order"]): row["Day"][:10] for row in log if signature in row["Handover"]}

    rows, late = [], []
    for case, order, amount, notified in re.findall(DISPUTE, notice):
        if (desk.today - date.fromisoformat(notified)).days > days:
            late.append(case)
            continue
        earlier = await desk.call("woocommerce", "woo_orders_refunds_list", orderId=int(order))
        refunded = sum(Decimal(str(refund["amount"])) for refund in earlier)
        rest = Decimal(amount) - refunded
        accepted = 0 if order in signed and rest > limit_on(notified) else rest
        if accepted:
            refund = {"orderId": int(order), "amount": str(accepted), "reason": case}
            await desk.call("woocommerce", "woo_orders_refunds_create", **refund)
        sums = (f"{each:.2f}" for each in (refunded, Decimal(amount) - accepted, accepted))
        rows.append([case, order, signed.get(order), *sums])

    await desk.write_document("Response.docx", [[HEADER, *rows]])
    body = {contested: sum(Decimal(row[4]) for row in rows)}
    await desk.send(mail["from"], subject, body, attachments="Response.docx")
    return desk.lines({unanswered: late})[0]
