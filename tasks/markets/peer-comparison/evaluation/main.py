from pytest_cowork import Mail, Rounded, Slides

RATIOS = """
    WITH years AS (
        SELECT symbol, date_part('year', period_end)::int AS year,
               (i.data -> 'Total Revenue')::numeric AS revenue,
               (i.data -> 'Net Income')::numeric AS income,
               (b.data -> 'Stockholders Equity')::numeric AS equity,
               (b.data -> 'Total Debt')::numeric
                   - (b.data -> 'Cash And Cash Equivalents')::numeric AS debt
        FROM moex.financial_statements i
        JOIN moex.financial_statements b USING (symbol, period_end, freq)
        WHERE symbol = ANY (%s) AND freq = 'annual'
          AND i.stmt_type = 'income_stmt' AND b.stmt_type = 'balance_sheet')
    SELECT y.symbol, y.year, 100 * y.income / y.revenue AS "Net margin",
           200 * y.income / (y.equity + p.equity) AS "ROE", 100 * y.debt / y.equity AS "Gearing",
           100 * y.revenue / p.revenue - 100 AS "Revenue growth"
    FROM years y JOIN years p ON p.symbol = y.symbol AND p.year = y.year - 1
    WHERE y.year = (SELECT max(year) FROM years GROUP BY symbol ORDER BY 1 LIMIT 1)
    ORDER BY "ROE" DESC
"""


def expect(scene):
    text, peers = scene.text, scene.query(RATIOS, [scene.values["tickers"]])

    def rows(*columns):
        return [{"Ticker": p["symbol"]} | {c: Rounded(p[c], 1) for c in columns} for p in peers]

    ratios, growth = titles = text(["Ratios", "Growth"], ["Показатели", "Рост"])
    table, median = rows("Net margin", "ROE", "Gearing"), peers[len(peers) // 2]
    return [
        Slides("Peers.pptx", titles=titles),
        Slides("Peers.pptx", slide=ratios, table=table, key="Ticker", order_by="ROE"),
        Slides("Peers.pptx", slide=growth, chart=rows("Revenue growth"), key="Ticker"),
        Mail(
            to=scene.values["analyst"],
            subject=text("Peer comparison", "Сравнение компаний"),
            states={
                text("Year", "Год"): median["year"],
                text("Median ROE", "Медиана ROE"): Rounded(median["ROE"], 1),
            },
            attachments=["Peers.pptx"],
        ),
    ]
