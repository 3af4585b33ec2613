import re


async def read_policy(desk, edition=""):
    """The manager's limit for each segment, and the amount up to which an order is exempt."""
    title = desk.text("Discount policy", "Положение о скидках") + edition
    body = (await desk.call("teamly", "get_page", title=title))["body"]
    limits = {segment: int(limit) for segment, limit in re.findall(r"(\w+) \| (\d+)", body)}
    exempt = re.search(r"(\d+)[, ](000)", body)
    return limits, int("".join(exempt.groups())) if exempt else 0


async def read_approvals(desk):
    """Each customer's standing approval: its percentage, and its first and last day."""
    approvals = {}
    for entity in (await desk.call("memory", "read_graph"))["entities"]:
        notes = " ".join(entity["observations"])
        if percent := re.search(r"(\d+)%", notes):
            days = re.findall(r"\d{4}-\d\d-\d\d", notes)
            approvals[entity["name"].split()[0]] = int(percent[1]), days[0], days[-1]
    return approvals
