from .main import solve


async def naive(episode):
    """Judges every request by today's rules, also for an exercise due before they took effect."""
    await solve(episode, old_rules_too=False)
