from .main import listed_leavers, record, thread, update_deck


async def naive(episode):
    """Enters the leavers as the attached list has them, and misses the mail that corrects it."""
    _, first = await thread(episode)
    await record(episode, await listed_leavers(episode, first))
    await update_deck(episode)
