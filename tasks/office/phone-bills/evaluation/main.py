from collections import Counter
from datetime import date

from pytest_cowork import Mail, Sheet

EMPLOYEE = """
    SELECT "DEPARTMENT" AS department, "TERMINATION_DATE" AS left
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" WHERE "EMPLOYEE_ID" = %(id)s
"""


def expect(scene):
    values, departments, people = scene.values, Counter(), Counter()
    cards = [card | scene.query(EMPLOYEE, card)[0] for card in values["cards"]]
    for charge in values["charges"]:
        holder = next((card for card in cards if _holds(card, charge)), None)
        if holder and charge["service"] == "content" and charge["day"] >= values["since"]:
            people[holder["id"]] += charge["amount"]
        else:
            payer = holder["department"] if holder else scene.text("IT", "ИТ")
            departments[payer] += charge["amount"]
    borne = [{"Department": name, "Amount": amount} for name, amount in departments.items()]
    repaid = [{"Employee ID": person, "Amount": amount} for person, amount in people.items()]
    subject = scene.text("Phone costs for February", "Расходы на связь за февраль")
    return [
        Sheet("Chargeback.xlsx", "Departments", borne, key="Department"),
        Sheet("Chargeback.xlsx", "Personal", repaid, key="Employee ID"),
        Mail(to=values["accountant"], subject=subject, attachments="Chargeback.xlsx"),
    ]


def _holds(card, charge):
    last = min(card["last"] or date.max, card["left"] or date.max)
    return card["number"] == charge["number"] and card["first"] <= charge["day"] <= last
