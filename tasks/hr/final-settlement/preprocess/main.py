from datetime import date, timedelta

from . import texts

LEAVE = 'sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'
# Each leaver's requests: type, first day, least and greatest length, status.
CASES = {
    "over the limit": [  # Also the one whose last day moves, past the middle of the month.
        ("annual", "2025-07-07", 14, 17, "approved"),
        ("annual", "2025-10-06", 5, 7, "cancelled"),
        ("sick", "2026-01-19", 3, 9, "approved"),
        ("annual", "2026-06-01", 14, 14, "approved"),
    ],
    "called off": [
        ("annual", "2025-05-19", 14, 14, "approved"),
        ("annual", "2025-11-10", 3, 6, "cancelled"),
        ("annual", "2026-02-02", 3, 5, "approved"),
        ("unpaid", "2026-04-13", 2, 3, "pending"),
    ],
    "overdrawn": [
        ("annual", "2025-08-04", 24, 27, "approved"),
        ("annual", "2026-01-26", 14, 14, "approved"),
        ("annual", "2026-05-04", 5, 7, "rejected"),
    ],
}


def prepare(scene):
    random, text, staff = scene.random, scene.text, scene.staff()
    settled = [person for person in staff if person["grade"] < 5 and person["hired"].year < 2024]
    moved, called_off, _ = leavers = random.sample(settled, 3)
    days = [random.randint(11, 13), random.choice([12, 13, 16]), random.randint(23, 27)]
    for person, day, requests in zip(leavers, days, CASES.values(), strict=True):
        person["last"] = date(2026, 3, day)
        person["request"] = _replace_leave(scene, person, requests)[1]["REQUEST_ID"]
    scene.add_article(
        "HR", text(*texts.TITLE), text(texts.POLICY_EN, texts.POLICY_RU), labels="policy"
    )

    def mail(sender, prefix, body, days_ago):
        when = scene.now - timedelta(days=days_ago, hours=-2)
        scene.add_mail(sender, prefix + text(*texts.SUBJECT), body, date=when)

    clerk = random.choice(scene.staff(role=("HR Specialist", "Специалист по кадрам")))
    [manager] = scene.staff(id=called_off["manager_id"])
    listed = sorted(leavers, key=lambda person: person["id"])
    lines = "\n".join("{name} (ID {id}): {last}".format(**person) for person in listed)
    mail(clerk, "", text(*texts.NOTICE).format(lines), 11)
    mail(manager, "Re: ", text(*texts.CALLED_OFF).format(**called_off), 7)
    moved["last"] = date(2026, 3, 17 if called_off["last"].day == 16 else 16)
    mail(clerk, "Re: ", text(*texts.STAYS_LONGER).format(**moved), 4)
    scene.values["last_days"] = {person["id"]: person["last"] for person in listed}
    scene.values["called_off"] = called_off["request"]


def _replace_leave(scene, person, requests):
    scene.query(f'DELETE FROM {LEAVE} WHERE "EMPLOYEE_ID" = %s', [person["id"]])
    [highest], rows = scene.query(f'SELECT max("REQUEST_ID") FROM {LEAVE}'), []
    for number, (kind, first, least, most, status) in enumerate(requests, highest["max"] + 1):
        start, days = date.fromisoformat(first), scene.random.randint(least, most)
        asked = start if kind == "sick" else min(start - timedelta(35), date(2026, 2, 9))
        row = {"REQUEST_ID": number, "EMPLOYEE_ID": person["id"], "LEAVE_TYPE": kind}
        row |= {"START_DATE": start, "END_DATE": start + timedelta(days - 1), "DAYS": days}
        row |= {"STATUS": status, "REQUESTED_DATE": asked, "APPROVER_ID": person["manager_id"]}
        rows.append(row)
    return scene.insert(LEAVE, rows)
