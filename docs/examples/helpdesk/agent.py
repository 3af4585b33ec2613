"""The agent under test. It follows two rules, and needs no model."""

import re

CREDIT = re.compile(r"credit for (?P<customer>\w+)\..*? (?P<rate>\d+) roubles", re.DOTALL)


def run(episode):
    """A plain function runs in a thread, and its calls block."""

    def ask(tool, **arguments):
        return episode.call("helpdesk", tool, **arguments).json()

    if request := CREDIT.search(episode.prompt):
        return credit(ask, request["customer"], int(request["rate"]))
    if "no assignee" in episode.prompt:
        return route(ask)
    return "I have no rule for this request."


def credit(ask, customer, rate):
    tickets = ask("list_tickets", status="closed")["tickets"]
    minutes = sum(ticket["minutes_down"] for ticket in tickets if ticket["customer"] == customer)
    return f"Minutes: {minutes}\nCredit: {minutes * rate}"


def route(ask):
    engineers = ask("list_engineers")["engineers"]
    for ticket in ask("list_tickets", status="open")["tickets"]:
        if ticket["assignee"] is None:
            engineer = next(e for e in engineers if e["on_duty"] and e["topic"] == ticket["topic"])
            ask("assign_ticket", ticket_id=ticket["id"], login=engineer["login"])
    return "Every open ticket has an engineer."
