import re
from fractions import Fraction
from math import ceil
from time import strftime, strptime

from pytest_cowork import Desk

from .queries import HEADS, PROMOTIONS, REVIEWS, STAFF

THREAD = ("Pay review", "Пересмотр окладов")
WORDS = (("Proposed raises", "Cost in 2026"), ("Предложение по прибавкам", "Затраты в 2026 году"))
DATES = ((r"\d+ \w+ \d{4}", "%d %B %Y"), (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y"))
HEADER = ["Employee ID", "Name", "Salary", "Raise", "New salary"]


async def solve(episode):
    await propose(Desk(episode), amends=lambda mail, author: author in mail["from"])


async def propose(desk, amends):
    """Works out the raises by the policy and the mails that amend it, and sends them."""
    policy = await desk.read("Pay_policy.docx")
    heads = dict(map(dict.values, await desk.select(HEADS)))
    [author] = [address for department, address in heads.items() if department in policy]
    pattern, form = desk.text(*DATES)
    days = [strftime("%F", strptime(day, form)) for day in re.findall(pattern, policy)]
    _, start, cutoff, since = days
    thread = await desk.mails(desk.text(*THREAD))
    rules = policy + "".join(mail["body"] for mail in thread if amends(mail, author))

    rows = await work_out(desk, rules, cutoff, since)
    await desk.write_workbook("Raises.xlsx", {"Raises": [HEADER, *rows]})
    subject, label = desk.text(*WORDS)
    cost = sum(row[3] for row in rows) * len(range(int(start[5:7]), 13))
    head = heads[desk.values["department"]]
    await desk.send(head, subject, {label: cost}, attachments="Raises.xlsx")


async def work_out(desk, rules, cutoff, since):
    """A row for each employee. Where `rules` gives a figure twice, the later one holds."""
    rates = {int(rating): int(rate) for rating, rate in re.findall(r" (\d)\D{1,20}(\d+)%", rules)}
    cap = int("".join(re.findall(r"(\d+)[, ](\d{3}) (?:roubles a|рублей в)", rules)[-1]))
    staff = await desk.select(STAFF.format(**desk.values))
    ids = tuple(row["EMPLOYEE_ID"] for row in staff)
    ratings = dict(map(dict.values, await desk.select(REVIEWS.format(ids))))
    promoted = {row["EMPLOYEE_ID"] for row in await desk.select(PROMOTIONS.format(ids, since))}

    rows = []
    for person, name, salary, hired in map(dict.values, staff):
        rate = rates.get(ratings.get(person), 0) if hired < cutoff else 0
        exact = Fraction(salary) * rate / (200 if person in promoted else 100)
        amount = min(ceil(exact / 100) * 100, cap)
        rows.append([person, name, salary, amount, salary + amount])
    return rows
