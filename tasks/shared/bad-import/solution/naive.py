from pytest_cowork import Desk

from .main import find_book, read, replace_list


async def naive(episode):
    """Restores the backup, and with that removes whoever has been added since."""
    desk = Desk(episode)
    book = await find_book(desk)
    await replace_list(desk, book, await read(desk, book, "Backup"), height=50)
