from pytest_cowork import Mail, Rows, Sheet

WAITING = """
    SELECT "TICKET_ID" AS id, "AGENT_NAME" AS agent, "CONTACT_EMAIL" AS contact
    FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    JOIN sf_data."SUPPORT_CENTER__PUBLIC__AGENTS" USING ("AGENT_ID")
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "STATUS" = 'waiting' AND "PRIORITY" <> 'critical' ORDER BY 1
"""


def expect(scene):
    nine = scene.now.replace(hour=9, minute=0, tzinfo=None)
    closing = {"STATUS": "resolved", "EVENT": "resolved", "RESOLVED_AT": nine}
    changes, listed, mails = [], [], []
    for ticket in scene.query(WAITING):
        sent = scene.values["reminders"].get(ticket["id"], [])
        if len(sent) < 2 or (scene.today - max(sent)).days < scene.values["days"]:
            continue
        changes.append({"TICKET_ID": ticket["id"], "RESOLVER": ticket["agent"], **closing})
        listed.append({"Ticket ID": ticket["id"], "Agent": ticket["agent"], "Reminders": len(sent)})
        subject = f"{scene.text('Closed', 'Закрыто')}: {ticket['id']}"
        facts = {scene.text("Last reminder", "Последнее напоминание"): max(sent)}
        mails.append(Mail(to=ticket["contact"], subject=subject, states=facts))
    return [
        Rows("sf_data.SUPPORT_CENTER__PUBLIC__TICKETS", updated=changes),
        Sheet("Closed.xlsx", "Closed", listed, key="Ticket ID"),
        *mails,
    ]
