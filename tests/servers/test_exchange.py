from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from psycopg.types.json import Jsonb

from cowork_db import Blueprint, schema_sql

NOW = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))
# The weekdays from Monday 1 December to Friday 6 March. The close rises by 1 from 100.
DAYS = [day for n in range(96) if (day := date(2025, 12, 1) + timedelta(n)).weekday() < 5]
EX_DAY, SPLIT_DAY = date(2026, 3, 4), date(2026, 2, 3)


def story(title, day, kind="STORY"):
    link = {"url": f"https://news.example/{day}"}
    return {"content": {"title": title, "pubDate": day, "contentType": kind, "canonicalUrl": link}}


ROWS = [
    ("stock_info", "ABC.ME", {"shortName": "Азбука", "currentPrice": 1, "sector": "Energy"}),
    ("stock_info", "IDLE.ME", None),
    ("news", 1, "ABC.ME", story("Old", "2026-01-05")),
    ("news", 2, "ABC.ME", story("Clip", "2026-02-05", "VIDEO")),
    ("news", 3, "ABC.ME", story("Новость", "2026-03-05")),
    ("financial_statements", "ABC.ME", "2024-12-31", "income_stmt", "annual", {"Net Income": 4}),
    ("financial_statements", "ABC.ME", "2025-12-31", "income_stmt", "annual", {"Net Income": 5}),
    ("financial_statements", "ABC.ME", "2025-12-31", "income_stmt", "quarterly", {"Net Income": 2}),
    ("holders", "ABC.ME", "institutional_holders", [{"Holder": "Fund", "Shares": 7}]),
    ("options", "ABC.ME", "2026-04-15", "calls", [{"strike": 180}]),
    ("options", "ABC.ME", "2026-03-18", "calls", [{"strike": 170}]),
    ("options", "ABC.ME", "2026-03-18", "puts", [{"strike": 160}]),
    ("recommendations", "ABC.ME", "recommendations", [{"period": "0m"}, {"period": "-1m"}]),
    (
        "recommendations",
        "ABC.ME",
        "upgrades_downgrades",
        [{"GradeDate": day} for day in ("2025-03-09", "2025-03-10", "2026-02-10T08:00:00")],
    ),
    ("stock_prices", "BARE", "2026-03-06", None, None, None, 5),
]


def fill(connection):
    connection.execute(schema_sql("moex"))
    rows = [
        (
            *("stock_prices", "ABC.ME", day, close - 1, close + 2, close - 2, close, 10),
            *(8 * (day == EX_DAY), 2 * (day == SPLIT_DAY), close / 2 if day < EX_DAY else None),
        )
        for close, day in enumerate(DAYS, 100)
    ]
    for table, *values in [*ROWS, *rows]:
        connection.execute(
            f"INSERT INTO moex.{table} VALUES ({', '.join(['%s'] * len(values))})",
            [Jsonb(value) if isinstance(value, dict | list) else value for value in values],
        )


@pytest.fixture(scope="module")
def blueprint():
    return Blueprint(f"exchange {ROWS} {DAYS}", NOW, fill)


@pytest.fixture(scope="module")
def unused_database(pool, blueprint):
    with pool.clone(blueprint) as database:
        yield database


@pytest.fixture
def moex(connect):
    return connect("moex-finance")


def history(moex, **arguments):
    return moex.get_historical_stock_prices(ticker="ABC.ME", **arguments)["prices"]


def test_a_period_counts_back_from_the_last_session(moex):
    for arguments, first, last in [
        ({}, "2026-02-04", "2026-03-06"),
        ({"period": "1d"}, "2026-03-06", "2026-03-06"),
        ({"period": "5D"}, "2026-03-02", "2026-03-06"),
        ({"period": "ytd"}, "2026-01-01", "2026-03-06"),
        ({"period": "max"}, "2025-12-01", "2026-03-06"),
        ({"period": "5d", "end_date": "2026-01-11"}, "2026-01-05", "2026-01-09"),
        ({"start_date": "2025-12-02"}, "2025-12-02", "2026-03-06"),
        ({"start_date": "2025-12-02", "end_date": "2026-02-02"}, "2025-12-02", "2026-02-02"),
    ]:
        bars = history(moex, **arguments)
        assert (bars[0]["Date"], bars[-1]["Date"]) == (first, last), arguments
    assert history(moex, page=2) == history(moex, start_date="2026-03-07") == []


def test_an_interval_merges_sessions(moex):
    assert history(moex, period="5d", interval="1wk", auto_adjust=False) == [
        {"Date": "2026-03-02", "Open": 164, "High": 171, "Low": 163, "Close": 169}
        | {"Adj Close": 169, "Volume": 50, "Dividends": 8, "Stock Splits": 0}
    ]
    months = history(moex, period="max", interval="1mo")
    assert [(bar["Date"], bar["Volume"], bar["Stock Splits"]) for bar in months] == [
        ("2025-12-01", 230, 0),
        ("2026-01-01", 220, 0),
        ("2026-02-02", 200, 2),
        ("2026-03-02", 50, 0),
    ]
    assert [bar["Volume"] for bar in history(moex, period="max", interval="3mo")] == [230, 470]
    assert [bar["Volume"] for bar in history(moex, interval="5d")] == [50, 50, 50, 50, 30]


def test_auto_adjust_lowers_prices_before_a_dividend(moex):
    def prices(**arguments):
        bar = moex.get_stock_price_by_date(ticker="abc", **arguments)
        return bar["Open"], bar["Close"], bar.get("Adj Close")

    assert prices(date="2026-03-03") == (82.5, 83, None)
    assert prices(date="2026-03-03", auto_adjust=False) == (165, 166, 83)
    assert prices(date="2026-03-04") == (166, 167, None)
    assert [bar["Close"] for bar in history(moex, period="5d")] == [82.5, 83, 167, 168, 169]


def test_a_closed_day_gives_the_nearest_session_only_if_asked(moex):
    for asked, found in [("02-28", "02-27"), ("03-01", "03-02"), ("03-13", "03-06")]:
        bar = moex.get_stock_price_by_date(ticker="ABC.ME", date=f"2026-{asked}")
        assert (bar["requested_date"], bar["Date"]) == (f"2026-{asked}", f"2026-{found}")
    for arguments in ({"date": "2026-03-07", "find_nearest": False}, {"date": "2026-03-14"}):
        refusal = moex.refuses("get_stock_price_by_date", ticker="ABC.ME", **arguments)
        assert "closest session is 2026-03-06" in refusal


def test_a_profile_takes_its_quote_from_the_prices(moex):
    info = moex.get_stock_info(ticker=" abc.me ")
    assert (info["sector"], info["currentPrice"], info["previousClose"]) == ("Energy", 169, 168)
    assert moex.get_stock_info(ticker="IDLE") == {"symbol": "IDLE.ME"}
    assert moex.get_stock_info(ticker="bare")["currentPrice"] == 5


def test_the_twins_show_the_same_stories_newest_first(moex, connect):
    news = moex.get_moex_finance_news(ticker="ABC")
    assert [each["title"] for each in news["news"]] == ["Новость", "Old"]
    assert news["news"][0]["url"] == "https://news.example/2026-03-05"
    assert connect("yahoo-finance").get_yahoo_finance_news(ticker="ABC") == news


def test_actions_statements_and_holders(moex):
    assert moex.get_stock_actions(ticker="ABC")["actions"] == [
        {"Date": "2026-02-03", "Dividends": 0, "Stock Splits": 2},
        {"Date": "2026-03-04", "Dividends": 8, "Stock Splits": 0},
    ]
    for kind, incomes in {
        "income_stmt": [5, 4],
        "quarterly_income_stmt": [2],
        "cashflow": [],
    }.items():
        found = moex.get_financial_statement(ticker="ABC", financial_type=kind)["statements"]
        assert [each["Net Income"] for each in found] == incomes
    for kind, holders in {"institutional_holders": ["Fund"], "major_holders": []}.items():
        found = moex.get_holder_info(ticker="ABC", holder_type=kind)[kind]
        assert [each["Holder"] for each in found] == holders


def test_options(moex):
    dates = moex.get_option_expiration_dates(ticker="ABC")["expiration_dates"]
    assert dates == ["2026-03-18", "2026-04-15"]
    chain = moex.get_option_chain(ticker="ABC", expiration_date=dates[0], option_type="puts")
    assert chain["puts"] == [{"strike": 160}]
    assert "2026-03-18, 2026-04-15" in moex.refuses(
        "get_option_chain", ticker="ABC", expiration_date="2026-03-19", option_type="puts"
    )


def test_months_count_back_from_the_worlds_clock(moex):
    def views(kind, **arguments):
        found = moex.get_recommendations(ticker="ABC", recommendation_type=kind, **arguments)
        return [value[:10] for view in found[kind] for value in view.values()]

    assert views("upgrades_downgrades") == ["2026-02-10", "2025-03-10"]
    assert views("upgrades_downgrades", months_back=1) == ["2026-02-10"]
    assert views("recommendations") == ["0m", "-1m"]
    assert views("recommendations", months_back=1) == ["0m"]


def test_refusals_name_the_remedy(moex):
    for arguments, remedy in [
        ({"ticker": "Азбука"}, "ABC.ME (Азбука)"),
        ({"interval": "1h"}, "1d, 5d, 1wk, 1mo, 3mo"),
        ({"period": "week"}, "ytd, max"),
        ({"start_date": "6 March"}, "YYYY-MM-DD"),
        ({"start_date": "2026-03-02", "end_date": "2026-03-01"}, "must not be before"),
    ]:
        assert remedy in moex.refuses(
            "get_historical_stock_prices", **{"ticker": "ABC"} | arguments
        )


def test_without_our_column_the_stored_prices_are_served(connect, database):
    database.query("ALTER TABLE moex.stock_prices DROP adj_close CASCADE")
    moex = connect("moex-finance", database)
    assert [bar["Close"] for bar in history(moex, period="5d")] == [165, 166, 167, 168, 169]
    assert history(moex, period="5d", auto_adjust=False)[0]["Adj Close"] == 165
