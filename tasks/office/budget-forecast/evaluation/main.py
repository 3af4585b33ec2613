from pytest_cowork import OnlineSheet, Slides

BUDGET = """
    WITH rows AS (
        SELECT title, row_index, array_agg(value ORDER BY col_index) AS cells
        FROM gsheet.cells JOIN gsheet.sheets s ON s.id = sheet_id
        WHERE s.spreadsheet_id = 'operations-budget-2026' AND row_index > 0 GROUP BY 1, 2)
    SELECT cells[1] AS line, cells[2:13]::int[] AS months,
           (SELECT sum(spent.cells[4]::int) FROM rows spent
            WHERE title = 'Spending' AND spent.cells[2] = plan.cells[1]
              AND spent.cells[1] < '2026-03') AS actual
    FROM rows plan WHERE title = 'Plan' AND cells[2] NOT LIKE '=%' ORDER BY row_index
"""


def expect(scene):
    text, deck, budget = scene.text, "Forecast.pptx", scene.query(BUDGET)
    rows = [_forecast(scene.values["changes"], **line) for line in budget]
    over = [{"Line": r["Line"], "Variance": r["Variance"]} for r in rows if r["Variance"] > 0]
    over.sort(key=lambda row: -row["Variance"])
    titles = text(["Forecast for the year", "Over plan"], ["Прогноз на год", "Превышение плана"])
    totals = {
        text("Plan", "План"): sum(sum(line["months"]) for line in budget),
        text("Forecast", "Прогноз"): sum(row["Forecast"] for row in rows),
    }
    return [
        OnlineSheet("Operations budget 2026", "Forecast", rows, key="Line"),
        Slides(deck, titles=titles),
        Slides(deck, slide=titles[0], states=totals),
        Slides(deck, slide=titles[1], chart=over, key="Line", order_by="Variance"),
    ]


def _forecast(changes, line, months, actual):
    percent, first = changes.get(line, (0, 1))
    ahead = sum(months[2:]) + sum(months[first - 1 :]) * percent // 100
    row = {"Line": line, "Actual": actual, "Ahead": ahead, "Forecast": actual + ahead}
    return row | {"Variance": actual + ahead - sum(months)}
