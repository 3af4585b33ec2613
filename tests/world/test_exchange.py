"""The exchange's figures agree with each other and with the company's calendar."""

import pytest

LINES = """(SELECT symbol, period_end, freq, jsonb_object_agg(key, value) AS lines
            FROM moex.financial_statements, jsonb_each(data) GROUP BY 1, 2, 3) s"""


def line(name, table="s"):
    return f"({table}.lines->'{name}')::numeric"


@pytest.fixture
def english(worlds):
    return worlds["en"]


def test_it_is_as_large_as_promised(english):
    long_lived = "SELECT 1 FROM yf.stock_prices GROUP BY symbol HAVING max(date) - min(date) > 730"
    assert len(english.rows(long_lived)) >= 20
    for table, least in {
        "financial_statements": 20,
        "holders": 20,
        "news": 20,
        "options": 5,
    }.items():
        assert english.value(f"SELECT count(DISTINCT symbol) FROM yf.{table}") >= least
    assert english.value("SELECT count(*) FROM yf.stock_prices WHERE stock_splits > 0") == 2
    assert english.value("SELECT count(*) FROM yf.stock_prices WHERE dividends > 0") > 50


def test_sessions_are_past_working_days_with_sound_prices(english):
    english.holds(
        'moex.stock_prices JOIN WORK_CALENDAR ON "CALENDAR_DATE" = date',
        '"IS_WORKING_DAY" AND date < cowork.now()::date',
        "0 < low AND low <= least(open, close) AND high >= greatest(open, close)",
    )


def test_a_dividend_and_nothing_else_moves_the_adjustment(english):
    english.holds(
        """(SELECT *, lead(adj_close / close, 1, 1) OVER w AS after,
                   lead(dividends, 1, 0) OVER w AS paid
            FROM moex.stock_prices WINDOW w AS (PARTITION BY symbol ORDER BY date)) p""",
        "abs(adj_close - (close - paid) * after) < 0.0002 * greatest(1, close)",
    )


def test_statements_add_up(english):
    identities = [
        ("Gross Profit", "Total Revenue", "-", "Cost Of Revenue"),
        ("Net Income", "Pretax Income", "-", "Tax Provision"),
        ("Total Assets", "Total Liabilities Net Minority Interest", "+", "Stockholders Equity"),
        ("Free Cash Flow", "Operating Cash Flow", "+", "Capital Expenditure"),
        ("Changes In Cash", "Free Cash Flow", "+", "Financing Cash Flow"),
    ]
    english.holds(
        LINES,
        " AND ".join(f"{line(a)} = {line(b)} {sign} {line(c)}" for a, b, sign, c in identities),
        f"least({line('Cash And Cash Equivalents')}, {line('Total Debt')}) > 0",
    )


def test_each_period_follows_from_the_one_before(english):
    gained = f"{line('Stockholders Equity')} - {line('Stockholders Equity', 'b')}"
    english.holds(
        f"""{LINES} JOIN {LINES.removesuffix("s")} b ON (s.symbol, s.freq) = (b.symbol, b.freq)
            AND s.period_end + 1 = b.period_end + 1 + CASE s.freq WHEN 'annual'
                THEN interval '1 year' ELSE interval '3 months' END""",
        f"""{gained} = {line("Net Income")} + {line("Cash Dividends Paid")}
            AND {line("Beginning Cash Position")} = {line("Cash And Cash Equivalents", "b")}""",
    )


def test_a_years_dividends_are_those_of_its_prices(english):
    english.holds(
        f"""{LINES} JOIN (SELECT symbol, sum(dividends) AS paid FROM moex.stock_prices
                          WHERE date_part('year', date) = 2025 GROUP BY 1) p USING (symbol)
            WHERE freq = 'annual' AND period_end = '2025-12-31'""",
        f"abs({line('Cash Dividends Paid')} + paid * {line('Ordinary Shares Number')}) < 5",
    )


def test_news_is_past_and_suppliers_are_ours(world):
    world.holds("moex.news", "(data->'content'->>'pubDate')::timestamptz < cowork.now()")
    owners = """SELECT count(*) FROM moex.stock_info
                JOIN SUPPLIERS ON strpos(data->>'longBusinessSummary', "SUPPLIER_NAME") > 0"""
    assert world.value(owners) == 3
