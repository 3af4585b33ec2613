from pytest_cowork import Desk

WORDS = (
    ("Contractors new prices", "Forecast for the year", "Over plan", "Plan", "Forecast"),
    ("Новые цены подрядчиков", "Прогноз на год", "Превышение плана", "План", "Прогноз"),
)
TITLE = "Operations budget 2026"


async def solve(episode):
    desk = Desk(episode)
    subject, first, second, planned, expected = desk.text(*WORDS)
    [mail] = await desk.mails(subject)
    _, *listed = await desk.read_cells(await desk.download(mail, "Prices.xlsx"), "Changes")
    changes = {(line, month): percent for line, percent, month in listed}
    found = await desk.call("google_sheet", "search_spreadsheets", query=TITLE)
    [book] = [each["id"] for each in found["spreadsheets"] if each["title"] == TITLE]

    async def sheets(tool, **arguments):
        return await desk.call("google_sheet", tool, spreadsheet_id=book, **arguments)

    header, *plan, total = (await sheets("get_sheet_data", sheet="Plan"))["values"]
    _, *spending = (await sheets("get_sheet_data", sheet="Spending"))["values"]
    rows = []
    for line, *months, year in plan:
        actual = sum(r[3] for r in spending if r[1] == line and r[0][5:7] in ("01", "02"))
        ahead = percent = 0
        for month, amount in zip(header[3:13], months[2:], strict=True):
            percent = changes.get((line, month), percent)
            ahead += round(amount * (1 + percent / 100))
        rows.append([line, actual, ahead, actual + ahead, actual + ahead - year])

    data = [["Line", "Actual", "Ahead", "Forecast", "Variance"], *rows]
    await sheets("create_sheet", title="Forecast")
    await sheets("update_cells", sheet="Forecast", range="A1", data=data)
    sums = {planned: total[-1], expected: sum(row[3] for row in rows)}
    ranked = sorted(rows, key=lambda row: row[4], reverse=True)
    chart = [{"Line": row[0], "Variance": row[4]} for row in ranked if row[4] > 0]
    slides = [{"title": first, "text": desk.lines(sums)}, {"title": second, "chart": chart}]
    await desk.write_deck("Forecast.pptx", slides)
