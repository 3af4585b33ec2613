from datetime import timedelta

from .texts import PROPOSALS

# Namesakes are found by their mail domains, which are the same in both languages.
NAMESAKES = """
    WITH customers AS (
        SELECT "CUSTOMER_ID" AS id, "CUSTOMER_NAME" AS name, "CONTACT_NAME" AS contact,
               "CONTACT_EMAIL" AS email, regexp_replace(
                   "CONTACT_EMAIL", '.*@|(-(jsc|llc|plus|service|group))?[.]example', '', 'g'
               ) AS stem
        FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    )
    SELECT to_json(a) AS customer, to_json(b) AS namesake
    FROM customers a JOIN customers b ON a.stem = b.stem AND a.id <> b.id
    WHERE a.id IN (
        SELECT "CUSTOMER_ID" FROM sf_data."SALES_DW__PUBLIC__ORDERS"
        WHERE extract(year FROM "ORDER_DATE") = %s GROUP BY 1
        HAVING bool_or("STATUS" = 'cancelled') AND 4 = count(
            DISTINCT extract(quarter FROM "ORDER_DATE")) FILTER (WHERE "STATUS" <> 'cancelled')
    ) AND a.id IN (
        SELECT "CUSTOMER_ID" FROM sf_data."SALES_DW__PUBLIC__INVOICES" WHERE "STATUS" <> 'paid'
    ) ORDER BY a.id, b.id
"""
FREE_HOURS = """
    SELECT start FROM generate_series(%(now)s + interval '6 days', %(now)s + interval '18 days',
                                      interval '1 hour') AS start
    WHERE extract(isodow FROM start) < 6 AND extract(hour FROM start) BETWEEN 10 AND 16
      AND NOT EXISTS (SELECT FROM gcal.events
                      WHERE start_datetime < start + interval '2 hours' AND end_datetime > start)
    ORDER BY 1
"""
ADOPT_TICKET = """
    UPDATE sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    SET "CUSTOMER_ID" = %(id)s, "REPORTER" = %(contact)s WHERE "TICKET_ID" = %(ticket)s
"""
# A ticket that names no order fits any customer.
TICKETS = """
    SELECT "TICKET_ID" AS ticket FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    WHERE "ORDER_ID" IS NULL AND "STATUS" = %s ORDER BY 1
"""


def prepare(scene):
    year = scene.today.year - 1
    pairs = scene.query(NAMESAKES, [year])
    customer, namesake = pairs[scene.variant % len(pairs)].values()

    busy, other = scene.random.sample(scene.query(TICKETS, ["in_progress"]), 2)
    waiting = scene.random.choice(scene.query(TICKETS, ["waiting"]))
    for row in (customer | busy, customer | waiting, namesake | other):
        scene.query(ADOPT_TICKET, row)

    hours = scene.random.sample(scene.query(FREE_HOURS, {"now": scene.now}), 2)
    wordings = scene.random.sample(scene.text(*PROPOSALS), 2)
    for party, hour, wording in zip((customer, namesake), hours, wordings, strict=True):
        start = hour["start"]
        end = start + timedelta(minutes=scene.random.choice([45, 60, 90]))
        day = scene.text(f"{start.day} {start:%B %Y}", f"{start:%d.%m.%Y}")
        body = wording.format(day, f"{start:%H:%M}", f"{end:%H:%M}")
        age = timedelta(days=scene.random.randint(4, 7), minutes=-scene.random.randrange(480))
        scene.add_mail(
            f"{party['contact']} <{party['email']}>",
            scene.text("Annual review", "Итоги года"),
            f"{body}\n\n{party['contact']}\n{party['name']}",
            date=scene.now - age,
        )
        if party is customer:
            scene.values.update(start=start, end=end)
    scene.values.update(customer=customer["name"], id=customer["id"], year=year)
