from pytest_cowork import Desk

from .main import THREAD, listed_leavers, record, update_deck


async def naive(episode):
    """Enters the leavers as the attached list has them, and misses the mail that corrects it."""
    desk = Desk(episode)
    first, _ = await desk.mails(desk.text(*THREAD))
    await record(desk, await listed_leavers(desk, first))
    await update_deck(desk)
