GROUPS = {
    ("Commodities", "Сырьё"): ["Basic Materials", "Energy"],
    ("Consumer", "Потребительский сектор"): [
        "Consumer Cyclical",
        "Consumer Defensive",
        "Healthcare",
        "Real Estate",
    ],
    ("Services", "Услуги"): ["Communication Services", "Financial Services", "Technology"],
}
COMPANIES = """
    SELECT symbol, i.data ->> 'shortName' AS name, max(period_end) AS reported
    FROM moex.stock_info i JOIN moex.financial_statements USING (symbol)
    WHERE i.data ->> 'sector' = ANY (%s) AND freq = 'annual' GROUP BY 1, 2 ORDER BY 3, 1
"""


def prepare(scene):
    random, rows = scene.random, []
    for names, sectors in GROUPS.items():
        # Each group has a company that is yet to report last year, and one that has done so.
        late, *others, prompt = scene.query(COMPANIES, [sectors])
        members = sorted([late, prompt, *random.sample(others, 3)], key=lambda c: c["symbol"])
        rows += [[scene.text(*names), member["symbol"], member["name"]] for member in members]
    scene.write("Peers.xlsx", scene.workbook({"Peers": [["Group", "Ticker", "Company"], *rows]}))

    group = scene.text(*list(GROUPS)[scene.variant % len(GROUPS)])
    analyst = random.choice(scene.staff(role=("Strategy Analyst", "Аналитик по стратегии")))
    tickers = [row[1] for row in rows if row[0] == group]
    scene.values.update(group=group, analyst=analyst["email"], tickers=tickers)
