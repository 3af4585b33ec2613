async def solve(episode):
    staff = await episode.call("helpdesk", "list_engineers")
    duty = {each["topic"]: each["login"] for each in staff.json()["engineers"] if each["on_duty"]}
    queue = await episode.call("helpdesk", "list_tickets", status="open")
    for ticket in queue.json()["tickets"]:
        if not ticket["assignee"]:
            login = duty[ticket["topic"]]
            await episode.call("helpdesk", "assign_ticket", ticket_id=ticket["id"], login=login)
