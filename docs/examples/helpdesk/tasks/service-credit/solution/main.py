async def solve(episode):
    closed = await episode.call("helpdesk", "list_tickets", status="closed")
    minutes = 0
    for ticket in closed.json()["tickets"]:
        if ticket["customer"] == episode.values["customer"]:
            minutes += ticket["minutes_down"]
    return f"Minutes: {minutes}\nCredit: {minutes * episode.values['rate']}"
