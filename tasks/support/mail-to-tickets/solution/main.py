import re
from datetime import datetime
from email.utils import parseaddr

from pytest_cowork import Desk

TICKETS = "SUPPORT_CENTER.PUBLIC.TICKETS"
COLUMNS = """TICKET_ID, CREATED_AT, CUSTOMER_ID, REPORTER, ORDER_ID, SHORT_DESCRIPTION, ISSUE_TYPE,
    PRIORITY, SLA_HOURS, REPORT_CHANNEL, STATUS, EVENT, VARIANT"""
# The words by which a mail's text shows its issue type.
CUES = {
    "technical": "switch on|не включается",
    "product_quality": "cracked|трещина",
    "account": "password|пароль",
    "billing": "invoice|счёт",
    "question": "prices|цены",
}


async def solve(episode):
    desk = Desk(episode)
    title = desk.text("Logging a ticket by hand", "Как завести обращение вручную")
    guide = (await desk.call("teamly", "get_page", title=title))["body"]
    table = re.findall(r"\| .+? \| (\w+) \| (\w+) \| (\w+) \|", guide)
    triage = {kind: priorities for kind, *priorities in table}
    policies = await desk.select("SELECT * FROM SUPPORT_CENTER.PUBLIC.SLA_POLICIES")
    hours = {row["PRIORITY"]: row["RESPONSE_TARGET_HOURS"] for row in policies}
    people = (await desk.call("memory", "read_graph"))["entities"]
    notes = " ".join(note for person in people for note in person["observations"])
    remembered = dict(re.findall(r"(\S+@\S+) .+? (CUS-\d+)", notes))

    listed = (await desk.call("emails", "get_emails", folder="Support"))["emails"]
    for each in listed:
        mail = await desk.call("emails", "read_email", email_id=each["id"])
        sent = datetime.fromisoformat(mail["date"])
        ticket = f"TKT-{sent:%y%m%d-%H%M}"
        if await desk.select(f"SELECT 1 FROM {TICKETS} WHERE TICKET_ID = '{ticket}'"):
            continue
        name, address = parseaddr(mail["from"])
        [customer] = await desk.select(f"""
            SELECT CUSTOMER_ID, SEGMENT FROM SALES_DW.PUBLIC.CUSTOMERS
            WHERE CONTACT_EMAIL = '{address}' OR CUSTOMER_ID = '{remembered.get(address)}'
        """)
        [kind] = (kind for kind, cue in CUES.items() if re.search(cue, mail["body"]))
        usual, raised = triage[kind]
        priority = raised if customer["SEGMENT"] == "enterprise" else usual
        order = re.search(r"ORD-\d+-\d+", mail["body"])
        await desk.execute(f"""
            INSERT INTO {TICKETS} ({COLUMNS}) VALUES ('{ticket}', '{sent:%F %T}',
                '{customer["CUSTOMER_ID"]}', '{name}', {repr(order[0]) if order else "NULL"},
                '{mail["subject"]}', '{kind}', '{priority}', {hours[priority]},
                'email', 'new', 'created', 'direct')
        """)
    await desk.call("emails", "create_folder", folder_name="Logged")
    ids = [each["id"] for each in listed]
    await desk.call("emails", "move_emails", email_ids=ids, target_folder="Logged")
