from .main import read_receipts, reconcile


async def naive(episode):
    """Trusts the statement's references, and misses the payer's later mail that corrects one."""
    await reconcile(episode, await read_receipts(episode, corrected={}))
