import re
from calendar import monthrange
from functools import partial
from statistics import mean

THREAD = {"en": "Leavers not yet entered", "ru": "Невнесённые увольнения"}
EMPLOYEES = "HR_ANALYTICS.PUBLIC.EMPLOYEES"
PRESENT = "HIRE_DATE <= '{0}' AND (STATUS = 'active' OR TERMINATION_DATE >= '{0}')"


async def solve(episode):
    correction, first = await thread(episode)
    left = await listed_leavers(episode, first)
    await correct(episode, left, correction)
    await record(episode, left)
    await update_deck(episode)


async def ask(episode, server, tool, **arguments):
    return (await episode.call(server, tool, **arguments)).json()


async def thread(episode):
    return (await ask(episode, "emails", "search_emails", query=THREAD[episode.lang]))["emails"]


async def listed_leavers(episode, mail):
    attached = {"email_id": mail["id"], "attachment_filename": "Leavers.xlsx"}
    book = (await ask(episode, "emails", "download_attachment", **attached))["path"]
    sheet = await ask(episode, "excel", "read_data_from_excel", filepath=book, sheet_name="Leavers")
    return {person: day[:10] for person, _, day in sheet["rows"][1:]}


async def correct(episode, left, mail):
    body = (await ask(episode, "emails", "read_email", email_id=mail["id"]))["body"]
    stays, late = map(int, re.findall(r"ID (\d+)", body))
    del left[stays]
    left[late] = "-".join(reversed(re.search(r"(\d\d)\.(\d\d)\.(\d{4})", body).groups()))


async def record(episode, left):
    for person, day in left.items():
        change = f"STATUS = 'terminated', TERMINATION_DATE = '{day}'"
        update = f"UPDATE {EMPLOYEES} SET {change} WHERE EMPLOYEE_ID = {person}"
        await episode.call("clickhouse", "write_query", query=update)


async def update_deck(episode):
    call = partial(ask, episode)
    await call("pptx", "open_presentation", file_path="Staff_report.pptx")
    slides = (await call("pptx", "extract_presentation_text"))["slides"]
    chart, table, lines = (slide["shapes"][-1] for slide in slides[1:4])
    months = [*(month for month, _ in chart["rows"][2:]), "2026-02"]
    ends = [f"{month}-{monthrange(*map(int, month.split('-')))[1]}" for month in months]
    counts = [f"countIf({PRESENT.format(end)}) AS M{n}" for n, end in enumerate(ends)]
    query = f"""
        SELECT DEPARTMENT, {", ".join(counts)},
               countIf(TERMINATION_DATE BETWEEN '{months[0]}-01' AND '{ends[-1]}') AS GONE
        FROM {EMPLOYEES} WHERE OFFICE = '{episode.values["office"]}' GROUP BY DEPARTMENT
    """
    rows = (await call("clickhouse", "read_query", query=query))["rows"]
    figures = {name: numbers for name, *numbers in map(dict.values, rows)}
    *staff, leavers = map(sum, zip(*figures.values(), strict=True))

    new = {"categories": months, "series_data": [{"name": chart["rows"][0][1], "values": staff}]}
    await call("pptx", "update_chart_data", slide_index=1, shape_index=chart["shape_index"], **new)
    for row, (name, *old) in enumerate(table["rows"][1:], 1):
        for col, (was, now) in enumerate(zip(old, figures[name][-2:], strict=True), 1):
            if was != str(now):
                cell = {"shape_index": table["shape_index"], "row": row, "col": col}
                await call("pptx", "format_table_cell", slide_index=2, text=str(now), **cell)
    text = re.sub(r"[\d.]+", "{}", lines["text"])
    text = text.format(leavers, f"{100 * leavers / mean(staff):.1f}")
    await call("pptx", "populate_placeholder", slide_index=3, placeholder_idx=1, text=text)
    await call("pptx", "save_presentation", file_path="Staff_report.pptx")
