from datetime import timedelta

from . import texts
from .logs import write_logs

LEAVERS = """
    SELECT "EMAIL" AS email, "HIRE_DATE" AS hired, "TERMINATION_DATE" AS gone
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "TERMINATION_DATE" BETWEEN '2026-01-01' AND '2026-02-27' ORDER BY "EMPLOYEE_ID"
"""
AWAY = """
    SELECT "EMPLOYEE_ID" AS id, "STATUS" = 'approved' AND "LEAVE_TYPE" = 'annual' AS holiday
    FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS" WHERE %s BETWEEN "START_DATE" AND "END_DATE"
"""
STRANGERS = ["kirill.shubin", "maksim.tumanov", "anton.yakupov", "denis.shubin"]


def prepare(scene):
    random, text, days = scene.random, scene.text, scene.random.choice([35, 40, 50, 56])
    stranger = random.choice(STRANGERS)
    accounts = [
        {"case": case, "login": person["email"].partition("@")[0], "role": role, "last": last}
        | {"hired": person.get("hired", scene.today - timedelta(60))}
        for case, person, role, last in _cases(scene, days, stranger)
    ]
    write_logs(scene, accounts)
    policy = text(texts.POLICY_EN, texts.POLICY_RU).format(days=days)
    scene.add_article("COMPANY", text(*texts.TITLE), policy, labels=["policy", "security"])
    export = scene.csv([["Login", "Role"], *sorted([a["login"], a["role"]] for a in accounts)])
    admin = random.choice(scene.staff(role=("System Administrator", "Системный администратор")))
    cover = text(*texts.COVER).format(login=stranger)
    scene.add_mail(admin, text(*texts.SUBJECT), cover, attachments={"accounts.csv": export})
    scene.values.update(accounts=accounts, admin=admin["email"])


def _cases(scene, days, stranger):
    """Each account's case, owner, role and last sign-in."""
    random = scene.random
    away = {row["id"]: row["holiday"] for row in scene.query(AWAY, [scene.today])}
    settled = [person for person in scene.staff() if person["hired"].year < 2025]

    def some(count, *department):
        members = (person for person in settled if person["department"] in department)
        return random.sample([person for person in members if person["id"] not in away], count)

    def ago(least, most=None):
        return scene.today - timedelta(random.randint(least, most or least))

    finance, it, sales = (
        some(14, "Finance", "Финансы"),
        some(4, "IT", "ИТ"),
        some(12, "Sales", "Продажи"),
    )
    left, lingering = random.sample(scene.query(LEAVERS), 2)
    on_holiday = random.choice([person for person in settled if away.get(person["id"])])
    yield "service", {"email": "svc-backup"}, "admin", None
    yield "stranger", {"email": stranger}, "admin", ago(4, 8)
    yield "left", left, "viewer", left["gone"]
    yield "signed in after leaving", lingering, "viewer", lingering["gone"] + timedelta(3)
    yield "idle to the limit", finance.pop(), "billing", ago(days)
    yield "a day too idle", finance.pop(), "billing", ago(days + 1)
    yield "never used", sales.pop(), "billing", None
    yield "idle on leave", on_holiday, "viewer", ago(days + 2, days + 20)
    yield "billing outside finance", sales.pop(), "billing", ago(4, 8)
    yield "admin outside IT", finance.pop(), "admin", ago(4, 8)
    for people, role in ((finance, "billing"), (it, "admin"), (sales, "viewer")):
        yield from (("in order", person, role, ago(4, 8)) for person in people)
