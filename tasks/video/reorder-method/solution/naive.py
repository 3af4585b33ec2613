from pytest_cowork import Desk

from .main import set_levels, videos_since_the_lesson


async def naive(episode):
    """Watches only the lesson, and so misses the longer period for slow sellers, added later."""
    desk = Desk(episode)
    await set_levels(desk, (await videos_since_the_lesson(desk))[:1])
