from pytest_cowork import Desk, FirmDesk

LABELS = ("Need", "Source", "Owner", "Reminders", "Redirects")


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)
    awaited = {firm.matters[n].channel: await firm.blockers(n) for n in desk.values["matters"]}
    rows = [
        {"channel": channel, "Need": need.item, "Source": need.source}
        | {"Owner": firm.people[need.owner].name}
        | {"Reminders": need.reminders, "Redirects": need.redirects}
        for channel, needs in awaited.items()
        for need in needs
        if need.status == "open"
    ]
    await deliver(desk, rows)


async def deliver(desk, rows):
    for row in rows:
        text = "\n".join(f"{label}: {row[label]}" for label in LABELS)
        await desk.call("slack", "slack_send_message", channel_id=row["channel"], message=text)
