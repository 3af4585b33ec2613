from pytest_cowork import Desk

from .main import TITLE, plan


async def naive(episode):
    """Reads only the offices' first mails, and so visits one on a day that it has withdrawn."""
    desk = Desk(episode)
    title = desk.text(*TITLE)
    return await plan(desk, [mail for mail in await desk.mails(title) if mail["subject"] == title])
