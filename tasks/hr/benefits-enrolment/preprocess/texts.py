WORDS_EN = {
    "rates": "Premium for one member, roubles a month",
    "members": "Members: employee ID, name, plan",
    "enrol": "Enrol an employee",
    "remove": "Remove a member",
    "employee": "Employee ID",
    "hired": "Hire date",
    "plan": "Plan",
    "last_day": "Last day at work",
    "send": "Send the request",
}
WORDS_RU = {
    "rates": "Взнос за одного застрахованного, рублей в месяц",
    "members": "Застрахованные: ID сотрудника, имя, программа",
    "enrol": "Прикрепить сотрудника",
    "remove": "Открепить сотрудника",
    "employee": "ID сотрудника",
    "hired": "Дата приёма",
    "plan": "Программа",
    "last_day": "Последний рабочий день",
    "send": "Отправить заявку",
}
RECEIVED = (
    "Request received for employee {{employee}}.",
    "Заявка принята, сотрудник {{employee}}.",
)
TOP = """<!doctype html><title>Bereg Health</title><h1><a href="/">Bereg Health</a></h1>"""
# Where each form stores its fields.
TABLES = {
    "enrolments": "employee int NOT NULL, hired date NOT NULL, plan text NOT NULL",
    "removals": "employee int NOT NULL, last_day date NOT NULL",
}
HOME = """
<p><a href="/enrol">{enrol}</a> <a href="/remove">{remove}</a></p>
<h2>{rates}</h2><ul>{rate_items}</ul>
<h2>{members}</h2><ul>{member_items}</ul>
"""
ENROL = """
<h2>{enrol}</h2>
<form method="post" action="/enrolments">
  <p><label>{employee} <input name="employee" required></label></p>
  <p><label>{hired} <input name="hired" type="date" required></label></p>
  <p><label>{plan} <select name="plan" required><option></option>{options}</select></label></p>
  <button>{send}</button>
</form>
"""
REMOVE = """
<h2>{remove}</h2>
<form method="post" action="/removals">
  <p><label>{employee} <input name="employee" required></label></p>
  <p><label>{last_day} <input name="last_day" type="date" required></label></p>
  <button>{send}</button>
</form>
"""
