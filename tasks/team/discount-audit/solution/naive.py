from .main import POLICY, read_policy, run_audit


async def naive(episode):
    """Judges every order by today's policy, even those placed while the 2024 one was in force."""
    current = await read_policy(episode, POLICY[episode.lang])
    await run_audit(episode, policy_on=lambda day: current)
