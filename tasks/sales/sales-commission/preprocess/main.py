from datetime import timedelta
from decimal import Decimal

from .texts import AMEND, CREDIT, NEW, OLD, PLAN, PLEA, TITLE

OFFICES = (
    ("Saint Petersburg", "Санкт-Петербург"),
    ("Novosibirsk", "Новосибирск"),
    ("Yekaterinburg", "Екатеринбург"),
)
FEBRUARY = """
    SELECT "ORDER_ID" AS id, "SALES_REP_ID" AS rep, p."AMOUNT" AS amount,
           "PAYMENT_DATE" - "DUE_DATE" AS late, sum(p."AMOUNT") OVER (PARTITION BY "SALES_REP_ID")
    FROM sf_data."SALES_DW__PUBLIC__PAYMENTS" p
    JOIN sf_data."SALES_DW__PUBLIC__INVOICES" USING ("INVOICE_ID")
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("ORDER_ID")
    WHERE "SALES_REP_ID" = ANY (%s) AND to_char("PAYMENT_DATE", 'YYYY-MM') = '2026-02'
      AND "ORDER_ID" NOT IN (SELECT "ORDER_ID" FROM sf_data."SALES_DW__PUBLIC__RETURNS")
    ORDER BY "PAYMENT_ID"
"""


def prepare(scene):
    random, text = scene.random, scene.text
    office = text(*random.choice(OFFICES))
    team = scene.staff(office=office, role=("Account Manager", "Менеджер по работе с клиентами"))
    payments = scene.query(FEBRUARY, [[person["id"] for person in team]])
    # One payment is exactly as late as the new plan still allows.
    grace = random.choice([p["late"] for p in payments if 5 <= p["late"] <= 20])
    old = {"low": _tenths(random, 3, 4), "high": _tenths(random, 6, 7)}
    new = {"low": _tenths(random, 5, 6), "high": _tenths(random, 8, 9)}
    old["step"], new["step"] = random.sample(range(3, 8), 2)

    title, plan = text(*TITLE), text(*PLAN)
    body = text(*NEW).format(plan=plan.format(**new), grace=grace)
    current = scene.add_article("SALES", title, body, labels="policy", date=_ago(scene, 46))
    body = text(*OLD).format(plan=plan.format(**old))
    past = scene.add_article(
        "SALES", f"{title} (2025)", body, labels="superseded", date=_ago(scene, 46)
    )
    scene.query("UPDATE teamly.pages SET parent_id = %s WHERE id = %s", [current, past])

    # Of four deals, one is credited, one by mistake, one in its place, and one only begged for.
    fair = [p for p in payments if p["late"] <= 0 and 5e4 < p["amount"] < 1e6 and p["sum"] > 5e6]
    owners = {payment["id"]: payment["rep"] for payment in fair}
    deals = random.sample(sorted(owners), 4)
    helper = random.choice([p for p in team if p["id"] not in owners.values()])
    [director] = scene.staff(role=("Sales Director", "Директор по продажам"))
    for days, sender, wording in ((7, director, CREDIT), (5, director, AMEND), (4, helper, PLEA)):
        subject, body = text(*wording)
        scene.add_mail(sender, subject, body.format(*deals, **helper), date=_ago(scene, days))

    payroll = random.choice(scene.staff(role=("HR Specialist", "Специалист по кадрам")))
    scene.values.update(office=office, payroll=payroll["email"], grace=grace, helper=helper["id"])
    scene.values.update(credited=[deals[0], deals[2]], team=[person["id"] for person in team])
    scene.values["plans"] = {"January": old, "February": new}


def _tenths(random, least, most):
    return Decimal(random.randint(least, most)) / 10


def _ago(scene, days):
    return scene.now - timedelta(days=days, hours=-3)
