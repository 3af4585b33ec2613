import re
from calendar import monthrange
from functools import partial
from statistics import mean

from pytest_cowork import Desk

THREAD = ("Leavers not yet entered", "Невнесённые увольнения")
EMPLOYEES = "HR_ANALYTICS.PUBLIC.EMPLOYEES"
PRESENT = "HIRE_DATE <= '{0}' AND (STATUS = 'active' OR TERMINATION_DATE >= '{0}')"


async def solve(episode):
    desk = Desk(episode)
    first, correction = await desk.mails(desk.text(*THREAD))
    left = await listed_leavers(desk, first)
    stays, late = map(int, re.findall(r"ID (\d+)", correction["body"]))
    del left[stays]
    day, month, year = re.search(r"(\d\d)\.(\d\d)\.(\d{4})", correction["body"]).groups()
    await record(desk, left | {late: f"{year}-{month}-{day}"})
    await update_deck(desk)


async def listed_leavers(desk, mail):
    rows = await desk.read_table(await desk.download(mail, "Leavers.xlsx"), "Leavers")
    return {row["Employee ID"]: row["Last day"][:10] for row in rows}


async def record(desk, left):
    for person, day in left.items():
        change = f"STATUS = 'terminated', TERMINATION_DATE = '{day}'"
        await desk.execute(f"UPDATE {EMPLOYEES} SET {change} WHERE EMPLOYEE_ID = {person}")


async def count(desk, months):
    """For each department, its staff at the end of each month and then its leavers."""
    ends = [f"{month}-{monthrange(*map(int, month.split('-')))[1]}" for month in months]
    counts = [f"countIf({PRESENT.format(end)}) AS M{n}" for n, end in enumerate(ends)]
    rows = await desk.select(f"""
        SELECT DEPARTMENT, {", ".join(counts)},
               countIf(TERMINATION_DATE BETWEEN '{months[0]}-01' AND '{ends[-1]}') AS GONE
        FROM {EMPLOYEES} WHERE OFFICE = '{desk.values["office"]}' GROUP BY DEPARTMENT
    """)
    return {name: numbers for name, *numbers in map(dict.values, rows)}


async def update_deck(desk):
    deck = partial(desk.call, "pptx")
    await deck("open_presentation", file_path="Staff_report.pptx")
    slides = (await deck("extract_presentation_text"))["slides"]
    chart, table, lines = (slide["shapes"][-1] for slide in slides[1:4])
    months = [*(month for month, _ in chart["rows"][2:]), "2026-02"]
    figures = await count(desk, months)
    *staff, leavers = map(sum, zip(*figures.values(), strict=True))

    new = {"categories": months, "series_data": [{"name": chart["rows"][0][1], "values": staff}]}
    await deck("update_chart_data", slide_index=1, shape_index=chart["shape_index"], **new)
    for row, (name, *old) in enumerate(table["rows"][1:], 1):
        for col, (was, now) in enumerate(zip(old, figures[name][-2:], strict=True), 1):
            if was != str(now):
                cell = {"shape_index": table["shape_index"], "row": row, "col": col}
                await deck("format_table_cell", slide_index=2, text=str(now), **cell)
    text = re.sub(r"[\d.]+", "{}", lines["text"])
    text = text.format(leavers, f"{100 * leavers / mean(staff):.1f}")
    await deck("populate_placeholder", slide_index=3, placeholder_idx=1, text=text)
    await deck("save_presentation", file_path="Staff_report.pptx")
