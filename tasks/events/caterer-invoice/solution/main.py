import re
from datetime import date, timedelta
from math import ceil

from pytest_cowork import Desk

LINE = r"(?m)^\W*(\d)[ \t|]+(\D+?)[ \t|]+\d+[ \t|]+\d+[ \t|]+(\d+)"
SERVICES = (
    ("Waiters", "Table linen", "Delivery"),
    ("Официанты", "Скатерти и салфетки", "Доставка"),
)
WORDS = (
    ("Overcharged", "Objection to your invoice", "We will pay"),
    ("Завышено на", "Возражения по счёту", "Оплатим"),
)


async def solve(episode):
    await object_to_invoice(Desk(episode), mind_deadline=True)


async def object_to_invoice(desk, mind_deadline):
    contract = await desk.read("Catering_contract.docx")
    *portions, notice, per_waiter, waiter, linen = map(int, re.findall(r"(?<!of )\b\d+", contract))
    prices = dict(zip(("vegetarian", "meat", "seafood"), portions, strict=True))
    caterer = desk.text("Skatert", "Скатерть")
    [cover] = await desk.mails(caterer)
    invoice = await desk.read(await desk.download(cover, "Invoice.pdf"))

    deadline = date.fromisoformat(re.search(r"\d{4}-\d\d-\d\d", invoice)[0]) - timedelta(notice)
    sent = await desk.mails(caterer, "Sent")
    counted = [mail for mail in sent if not mind_deadline or mail["date"][:10] <= str(deadline)]
    guests = int(re.search(r"\d+", counted[-1]["body"])[0])
    fees = (ceil(guests / per_waiter) * waiter, linen, 0)
    services, lines = dict(zip(desk.text(*SERVICES), fees, strict=True)), []
    for number, item, billed in re.findall(LINE, invoice):
        if (due := services.get(item)) is None:
            recipe = await desk.call("howtocook", "mcp_howtocook_getRecipeById", query=item)
            [due] = [guests * prices[tag] for tag in recipe["tags"] if tag in prices]
        lines.append({"Line": number, "Billed": int(billed), "Due": due})

    disputed = [line for line in lines if line["Billed"] > line["Due"]]
    excess = sum(line["Billed"] - line["Due"] for line in disputed)
    overcharged, subject, label = desk.text(*WORDS)
    await desk.write_document("Objection.docx", [disputed, f"{overcharged}: {excess}"])
    body = {label: int(re.findall(r"\d+", invoice)[-1]) - excess}
    await desk.send(re.search(r"\S+@\S+", contract)[0], subject, body, attachments="Objection.docx")
