"""The server's logs, a file for each month."""

from datetime import date, timedelta

FIRST_DAY = date(2025, 12, 1)
WORKING_DAYS = """
    SELECT "CALENDAR_DATE" AS day FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE "IS_WORKING_DAY"
"""


def write_logs(scene, accounts):
    random, lines = scene.random, []
    working = {row["day"] for row in scene.query(WORKING_DAYS)}
    for account in accounts:
        last, first = account["last"], max(FIRST_DAY, account.get("hired", FIRST_DAY))
        days = [first + timedelta(n) for n in range((last - first).days)] if last else []
        usual = [day for day in days if day in working and random.random() < 0.7]
        attempts = [(day, "OK") for day in (*usual, last) if day]
        attempts += [(day, "DENIED") for day in usual if random.random() < 0.05]
        if account["case"] in ("a day too idle", "left", "never used"):
            attempts.append((date(2026, 3, random.randint(3, 6)), "DENIED"))
        host = f"10.4.{random.randrange(20)}.{random.randrange(2, 250)}"
        for day, result in attempts:
            clock = (
                f"{random.randint(9, 17):02}:{random.randrange(60):02}:{random.randrange(60):02}"
            )
            lines.append(
                f"{day}T{clock}+03:00 sign-in {result} user={account['login']} ip={host}\n"
            )
    for month in sorted({line[:7] for line in lines}):
        text = "".join(sorted(line for line in lines if line.startswith(month)))
        scene.write(f"logs/auth-{month}.log", text)
