import re
from email.utils import parseaddr
from statistics import mean

from pytest_cowork import Desk

HISTORY = """
    SELECT e.*, h.EFFECTIVE_DATE, h.NEW_SALARY FROM HR.PUBLIC.EMPLOYEES e
    JOIN HR.PUBLIC.SALARY_HISTORY h ON h.EMPLOYEE_ID = e.EMPLOYEE_ID
    WHERE e.EMAIL = '{}' ORDER BY h.EFFECTIVE_DATE DESC
"""


async def solve(episode):
    desk = Desk(episode)
    request = (await desk.mails(desk.text("Letter for my bank", "Справка для банка")))[-1]
    address, bank = parseaddr(request["from"])[1], re.search(": (.+)", request["body"])[1]
    history = await desk.select(HISTORY.format(address))
    person, average = history[0], average_salary(history, desk.today)

    register = await desk.read_cells("Letters.xlsx", "Letters")
    number = register[-1][0] + 1
    place = {"filepath": "Letters.xlsx", "sheet_name": "Letters"}
    place["start_cell"] = f"A{len(register) + 1}"
    row = [number, desk.today, person["EMPLOYEE_ID"], bank]
    await desk.call("excel", "write_data_to_excel", **place, data=[row])

    files = {"source_filename": "Letter_template.docx", "destination_filename": "Letter.docx"}
    await desk.call("word", "copy_document", **files)
    fields = re.findall(r"\[.+?\]", await desk.read("Letter.docx"))
    record = [person[column] for column in ("EMPLOYEE_NAME", "ROLE", "HIRE_DATE")]
    facts = [number, desk.today, bank, *record, round(person["SALARY"]), average]
    for field, fact in zip(fields, facts, strict=True):
        change = {"find_text": field, "replace_text": str(fact)}
        await desk.call("word", "search_and_replace", filename="Letter.docx", **change)
    await desk.call("word", "convert_to_pdf", filename="Letter.docx")
    subject = desk.text("Your letter of employment", "Ваша справка с места работы")
    await desk.send(address, subject, attachments="Letter.pdf")


def average_salary(history, today):
    months = [divmod(today.year * 12 + today.month - 1 - ago, 12) for ago in range(1, 13)]
    firsts = [f"{year}-{month + 1:02}-01" for year, month in months]
    salaries = [next(r["NEW_SALARY"] for r in history if r["EFFECTIVE_DATE"] <= d) for d in firsts]
    return round(mean(salaries))
