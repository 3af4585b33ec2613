"""The owner's mailbox and calendar agree with the warehouse."""

import re
from decimal import Decimal

from cowork_world import NOW

OWNER = "(SELECT email FROM email.account_config)"
SENDER = "substring(from_addr FROM '<(.+)>')"
PEOPLE = """(
    SELECT "EMAIL" address, "EMPLOYEE_NAME" AS name, "HIRE_DATE" since, "TERMINATION_DATE" until
    FROM EMPLOYEES
    UNION ALL SELECT "CONTACT_EMAIL", "CONTACT_NAME", "SIGNUP_DATE", NULL FROM CUSTOMERS
) people"""
MONTHS = {"dec": 12, "jan": 1, "feb": 2, "mar": 3, "дек": 12, "янв": 1, "фев": 2, "мар": 3}


def test_the_owner_is_an_analyst_who_is_not_away(world):
    world.holds(
        'email.account_config LEFT JOIN EMPLOYEES e ON "EMAIL" = email',
        """name = "EMPLOYEE_NAME" AND "STATUS" = 'active'""",
        """"ROLE" IN ('Operations Analyst', 'Операционный аналитик')""",
        """NOT EXISTS (
            SELECT FROM LEAVE_REQUESTS JOIN gcal.events
                ON start_datetime::date BETWEEN "START_DATE" AND "END_DATE"
            WHERE "EMPLOYEE_ID" = e."EMPLOYEE_ID")""",
    )


def test_the_mailbox_is_lived_in(world):
    assert 250 <= world.value("SELECT count(*) FROM email.messages") <= 400
    for kind in ("NOT is_read", "is_flagged", "in_reply_to IS NOT NULL", "cc_addr <> '[]'"):
        assert world.value(f"SELECT count(*) FROM email.messages WHERE {kind}") >= 5, kind
    wordings = "count(DISTINCT regexp_replace(subject, '[0-9]', '', 'g'))"
    assert world.value(f"SELECT {wordings} FROM email.messages") > 100
    world.holds("email.attachments", "size = length(content) AND size > 0")
    world.holds("email.drafts", f"{SENDER} = {OWNER} AND updated_at < cowork.now()")


def test_folders_and_the_sent_log_agree_with_messages(world):
    inside = "SELECT count(*) FROM email.messages WHERE folder_id = f.id"
    world.holds(
        "email.folders f",
        f"message_count = ({inside}) AND unread_count = ({inside} AND NOT is_read)",
        "message_count > 0 OR name = 'Drafts'",
    )
    world.holds(
        """email.messages m JOIN email.folders f ON f.id = folder_id
            LEFT JOIN email.sent_log s ON s.message_id = m.id""",
        f"(name = 'Sent') = ({SENDER} = {OWNER})",
        f"CASE name WHEN 'Sent' THEN sent_at = date ELSE s.id IS NULL AND to_addr ? {OWNER} END",
        "date BETWEEN cowork.now() - interval '3 months' AND cowork.now()",
        "subject || body_text !~ '[{}]|None'",
    )


def test_replies_follow_what_they_answer(world):
    world.holds(
        """email.messages m LEFT JOIN email.messages p ON p.message_id = m.in_reply_to
            WHERE m.in_reply_to IS NOT NULL""",
        "p.date < m.date AND p.is_read",
        "m.to_addr ? substring(p.from_addr FROM '<(.+)>')",
        "m.references_header = concat_ws(' ', p.references_header, p.message_id)",
    )


def test_correspondents_were_there_at_the_time(world):
    present = "date::date BETWEEN since AND coalesce(until, 'infinity')"
    world.holds(
        rf"""email.messages LEFT JOIN {PEOPLE} ON address = {SENDER} WHERE {SENDER} ~ '\..*@'""",
        "from_addr = format('%s <%s>', name, address)",
        present,
    )
    world.holds(
        f"""email.messages, jsonb_array_elements_text(to_addr || cc_addr) recipient
            LEFT JOIN {PEOPLE} ON address = recipient""",
        present,
    )


def mentions(world, prefixes, facts):
    """Each message whose first reference is of this kind, with the facts of that record."""
    rows = world.rows(rf"""
        SELECT subject || ' ' || body_text AS text, date::date, {SENDER} sender, to_addr, facts.*
        FROM email.messages
        CROSS JOIN substring(subject || body_text FROM '(?:ORD|INV|TKT)-\d+-\d+') reference
        LEFT JOIN ({facts}) facts ON substr(facts.id, 4) = substr(reference, 4)
        WHERE reference ~ '{prefixes}' """)
    assert len(rows) > 20
    for row in rows:
        assert row["id"], row["text"]
        assert row["began"] < row["date"]
        stated = re.findall(rf"\b(\d+) ({'|'.join(MONTHS)})", row["text"].lower())
        known = {(day.day, day.month) for day in row["days"] if day}
        assert {(int(day), MONTHS[month]) for day, month in stated} <= known, row["text"]
        for address in (row["sender"], *row["to_addr"]):
            assert address.endswith("@ladoga.example") or address == row["contact"]
    return rows


def test_mail_states_the_facts_of_orders(world):
    orders = """
        SELECT "ORDER_ID" id, "ORDER_DATE" began, "CONTACT_EMAIL" contact,
            ARRAY["ORDER_DATE", "PROMISED_DATE", "SHIP_DATE", "DELIVERED_DATE", "DUE_DATE",
                "DECISION_DATE"] || paid_on AS days,
            ARRAY["TOTAL_AMOUNT", "REFUND_AMOUNT"] || paid AS amounts
        FROM ORDERS JOIN CUSTOMERS USING ("CUSTOMER_ID") LEFT JOIN INVOICES USING ("ORDER_ID")
        LEFT JOIN RETURNS USING ("ORDER_ID") LEFT JOIN (
            SELECT "INVOICE_ID", array_agg("PAYMENT_DATE") paid_on, array_agg("AMOUNT") paid
            FROM PAYMENTS GROUP BY 1) p USING ("INVOICE_ID")"""
    stated = [
        (Decimal(re.sub(r"\D", "", figure)) / 100, row)
        for row in mentions(world, "ORD|INV", orders)
        for figure in re.findall(r"(?<![\d-])\d{1,3}(?:[ ,]\d{3})*[.,]\d\d\b", row["text"])
    ]
    assert len(stated) > 40
    assert [row["text"] for amount, row in stated if amount not in row["amounts"]] == []


def test_mail_states_the_facts_of_tickets(world):
    tickets = """
        SELECT "TICKET_ID" id, "CREATED_AT"::date began, "CONTACT_EMAIL" contact,
            ARRAY["CREATED_AT", "RESOLVED_AT"] AS days, "RESOLVED_AT"::date resolved
        FROM TICKETS JOIN CUSTOMERS USING ("CUSTOMER_ID")"""
    assert all(row["resolved"] < row["date"] for row in mentions(world, "TKT", tickets))


def test_meetings_are_in_working_hours_among_real_people(world):
    world.holds(
        'gcal.events LEFT JOIN WORK_CALENDAR ON "CALENDAR_DATE" = start_datetime::date',
        '"IS_WORKING_DAY" AND end_datetime::date = "CALENDAR_DATE"',
        "start_datetime::time >= '09:00' AND end_datetime::time <= '18:00'",
        "created < least(start_datetime, cowork.now())",
        f"organizer ->> 'email' = {OWNER} OR attendees @> jsonb_build_array(organizer)",
    )
    world.holds(
        f"""gcal.events, jsonb_array_elements(attendees) guest
            LEFT JOIN {PEOPLE} ON address = guest ->> 'email'""",
        "since <= created AND until IS NULL",
    )


def test_the_calendar_is_busy_but_leaves_room(world):
    [span] = world.rows("SELECT min(start_datetime), max(start_datetime) FROM gcal.events")
    assert (NOW - span["min"]).days > 85
    assert (span["max"] - NOW).days > 55
    assert 3 <= world.value("SELECT count(*) FROM gcal.events WHERE status = 'cancelled'") <= 20
    overlaps = world.value("""
        SELECT count(*) FROM gcal.events a JOIN gcal.events b ON a.id < b.id
        AND (a.start_datetime, a.end_datetime) OVERLAPS (b.start_datetime, b.end_datetime)""")
    assert 2 <= overlaps <= 20
    world.holds(
        "(SELECT DISTINCT start_datetime::date AS day FROM gcal.events) days",
        """EXISTS (
            SELECT FROM generate_series(day + time '09:00', day + time '17:00', '15 min') slot
            WHERE NOT EXISTS (SELECT FROM gcal.events
                WHERE (start_datetime, end_datetime) OVERLAPS (slot, interval '1 hour')))""",
    )


def test_new_rows_get_free_ids(world):
    connection = world.database.connect()
    with connection.transaction(force_rollback=True):
        for table in ("messages", "attachments", "sent_log", "drafts", "account_config"):
            last = world.value(f"SELECT max(id) FROM email.{table}")
            added = connection.execute(f"INSERT INTO email.{table} DEFAULT VALUES RETURNING id")
            assert added.fetchone() == {"id": last + 1}
        added = connection.execute("INSERT INTO email.folders (name) VALUES ('New') RETURNING id")
        assert added.fetchone() == {"id": world.value("SELECT max(id) + 1 FROM email.folders")}
        events = connection.execute("INSERT INTO gcal.events SELECT FROM generate_series(1, 1000)")
        assert events.rowcount == 1000
