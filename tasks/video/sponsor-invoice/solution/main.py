import re

from pytest_cowork import Desk

WORDS = (("Payment for", "To pay", "Rejected"), ("Оплата счёта", "К оплате", "Отклонено"))


async def solve(episode):
    desk = Desk(episode)
    contract = await desk.read("Contract.pdf")
    mails = await desk.mails(re.search(r"SP-\d+", contract)[0])
    [amendment] = [mail["body"] for mail in mails if "@ladoga.example" in mail["from"]]
    since, *figures = re.findall(r"\d[\d-]+", amendment)
    await check_invoice(desk, contract, amendments={since: [*map(int, figures)]})


async def check_invoice(desk, contract, amendments):
    """`amendments` maps a first day to the deadline and the rate from then on."""
    code = re.search(r"LADOGA\d+", contract)[0]
    deadline, base, rate, cap = map(int, re.findall(r"\d+", contract.partition(code)[2]))
    periods = {"": (deadline, rate)} | amendments
    invoice = desk.values["invoice"]
    [mail] = await desk.mails(invoice)
    billed = await desk.read(await desk.download(mail, f"{invoice}.pdf"))

    fees = {}
    for key in re.findall(r"\b[A-Za-z\d]{11}\b", billed):
        video = await desk.call("youtube", "videos_getVideo", videoId=key)
        deadline, rate = periods[
            max(day for day in periods if day <= video["snippet"]["publishedAt"])
        ]
        lines = (await desk.call("youtube-transcript", "get_timed_transcript", url=key))["snippets"]
        in_time = any(code in line["text"] and line["start"] <= deadline for line in lines)
        earned = base + video["statistics"]["viewCount"] // 1000 * rate
        fees[key] = min(earned, cap) if in_time else 0

    await desk.write_document("Acceptance.docx", [[["Video ID", "Fee"], *fees.items()]])
    subject, to_pay, rejected = desk.text(*WORDS)
    body = {to_pay: sum(fees.values()), rejected: [key for key, fee in fees.items() if not fee]}
    await desk.send(
        desk.values["accountant"], f"{subject} {invoice}", body, attachments="Acceptance.docx"
    )
