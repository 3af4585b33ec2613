from pytest_cowork import Desk

from .main import addendum, append


async def naive(episode):
    """Types without looking at which window has the keyboard, and so into the booking form."""
    desk = Desk(episode)
    lines = await addendum(desk)
    await desk.call("desktop", "open", target="Minutes.docx")
    await append(desk, lines)
