import re

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    questions = await waiting(desk)
    while desk.notices():
        questions = await waiting(desk)
    await answer(desk, questions)


async def waiting(desk):
    listed = (await desk.call("emails", "get_emails", folder="Questions"))["emails"]
    return {re.search(r"ORD-[\d-]+", mail["subject"])[0]: mail["id"] for mail in listed}


async def answer(desk, questions):
    query = "SELECT ORDER_ID, PROMISED_DATE FROM SALES_DW.PUBLIC.ORDERS WHERE ORDER_ID IN {}"
    for row in await desk.select(f"{query.format(tuple(questions))} ORDER BY ORDER_ID"):
        body = f"{desk.text('Promised date', 'Обещанная дата')}: {row['PROMISED_DATE']}"
        await desk.call("emails", "reply_email", email_id=questions[row["ORDER_ID"]], body=body)
