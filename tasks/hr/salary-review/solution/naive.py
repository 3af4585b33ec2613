from .main import department_heads, propose, read_policy, thread


async def naive(episode):
    """Takes every mail of the thread for an amendment, though only the head of HR may make one."""
    policy, heads = await read_policy(episode), await department_heads(episode)
    await propose(episode, policy, await thread(episode), heads)
