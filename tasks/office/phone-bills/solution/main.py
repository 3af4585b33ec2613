import re
import shlex
from collections import Counter

from pytest_cowork import Desk

WORDS = (
    ("mobile bill February", "Company mobile phones", "IT", "Phone costs for February"),
    ("мобильную февраль", "Корпоративная мобильная связь", "ИТ", "Расходы на связь за февраль"),
)
STAFF = "SELECT * FROM HR.PUBLIC.EMPLOYEES WHERE EMPLOYEE_ID IN {}"
UNPACK = "import gzip, sys; print(gzip.open(sys.argv[1], 'rt', encoding='cp1251').read())"
CHARGE = r"(?m)^(\d+);(\d\d)\.02\.2026;\d(\d+);(\w+);([-\d,]+)$"


async def solve(episode):
    desk = Desk(episode)
    cards = await desk.read_table("SIM_cards.xlsx", "Cards")
    staff = await desk.select(STAFF.format(tuple(card["Employee ID"] for card in cards)))
    for card in cards:
        [person] = [row for row in staff if row["EMPLOYEE_ID"] == card["Employee ID"]]
        card["Department"] = person["DEPARTMENT"]
        card["Last day"] = card["Last day"] or person["TERMINATION_DATE"]
    await split(desk, cards)


async def split(desk, cards):
    """Splits the bill between the holders of these cards and their departments."""
    bill, title, fallback, subject = desk.text(*WORDS)
    rules = (await desk.call("teamly", "get_page", title=title))["body"]
    since = re.search(r"\d{4}-\d\d-\d\d", rules)[0]
    [mail] = await desk.mails(bill)
    command = shlex.join(["python", "-c", UNPACK, await desk.download(mail, "bill_2026-02.csv.gz")])
    export = (await desk.call("terminal", "run_command", command=command))["stdout"]

    departments, people = Counter(), Counter()
    for _, day, number, service, amount in sorted(set(re.findall(CHARGE, export))):
        day, kopecks = f"2026-02-{day}", int(amount.replace(",", ""))
        held = [card for card in cards if covers(card, number, day)]
        if held and service == "content" and day >= since:
            people[held[0]["Employee ID"]] += kopecks
        else:
            departments[held[0]["Department"] if held else fallback] += kopecks

    sheets = {
        "Departments": [{"Department": d, "Amount": n / 100} for d, n in departments.items()],
        "Personal": [{"Employee ID": p, "Amount": n / 100} for p, n in people.items()],
    }
    await desk.write_workbook("Chargeback.xlsx", sheets)
    await desk.send(desk.values["accountant"], subject, attachments="Chargeback.xlsx")


def covers(card, number, day):
    same = re.sub(r"\D", "", card["Number"]).endswith(number)
    return same and card["First day"][:10] <= day <= (card["Last day"] or day)[:10]
