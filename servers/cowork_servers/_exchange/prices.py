"""From a ticker's daily rows to the bars that the tools show."""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import groupby
from math import prod

from cowork_db import Row
from cowork_servers._kit import ToolError, choose

NEAREST_DAYS = 7

_SESSIONS = {"1d": 1, "5d": 5}
_DAYS = {"1mo": 30, "3mo": 90, "6mo": 182, "1y": 365, "2y": 730, "5y": 1825, "10y": 3650}
_PERIODS = (*_SESSIONS, *_DAYS, "ytd", "max")
# What the sessions of one bar have in common, given a session's position and date.
_INTERVALS: dict[str, Callable[[int, date], object]] = {
    "1d": lambda position, day: position,
    "5d": lambda position, day: position // 5,
    "1wk": lambda position, day: day.isocalendar()[:2],
    "1mo": lambda position, day: (day.year, day.month),
    "3mo": lambda position, day: (day.year, (day.month - 1) // 3),
}
_PRICES = ("Open", "High", "Low", "Close")


def within(period: str, rows: Sequence[Row]) -> Sequence[Row]:
    """The sessions of the period that ends with the last of `rows`."""
    period = choose("period", period, _PERIODS)
    if period == "max" or not rows:
        return rows
    if period in _SESSIONS:
        return rows[-_SESSIONS[period] :]
    last = rows[-1]["date"]
    if period == "ytd":
        return [row for row in rows if row["date"].year == last.year]
    return [row for row in rows if (last - row["date"]).days <= _DAYS[period]]


def nearest(rows: Sequence[Row], day: date, *, exact: bool) -> Row:
    """The session of that day or else, unless `exact`, the closest. The earlier wins a tie."""
    if not rows:
        raise ToolError("This ticker has no prices.")
    row = min(rows, key=lambda row: abs(row["date"] - day))
    if abs(row["date"] - day).days > (0 if exact else NEAREST_DAYS):
        where = f"on {day}" if exact else f"within {NEAREST_DAYS} days of {day}"
        raise ToolError(f"There was no trading {where}. The closest session is {row['date']}.")
    return row


def bar(row: Row, *, adjust: bool) -> Row:
    """One session. Without an `adj_close`, the stored prices count as adjusted already."""
    prices = {name: row[name.lower()] for name in _PRICES}
    adjusted = row.get("adj_close") or row["close"]
    if not adjust:
        prices["Adj Close"] = adjusted
    elif row["close"] and adjusted != row["close"]:
        factor = adjusted / row["close"]
        prices = {name: price and round(price * factor, 4) for name, price in prices.items()}
    return {"Date": row["date"], **prices, "Volume": row["volume"], **actions(row)}


def actions(row: Row) -> Row:
    return {"Dividends": row["dividends"] or 0, "Stock Splits": row["stock_splits"] or 0}


def resampled(interval: str, bars: Sequence[Row]) -> list[Row]:
    bucket = _INTERVALS[choose("interval", interval, _INTERVALS)]
    groups = groupby(enumerate(bars), lambda each: bucket(each[0], each[1]["Date"]))
    return [_merged([each for _, each in group]) for _, group in groups]


def quote(rows: Sequence[Row]) -> Row:
    """The fields of a ticker's profile that follow from its last two sessions."""
    if not rows:
        return {}
    last = rows[-1]
    sessions = {
        "regularMarketDate": last["date"],
        **dict.fromkeys(("currentPrice", "regularMarketPrice"), last["close"]),
        **dict.fromkeys(("open", "regularMarketOpen"), last["open"]),
        **dict.fromkeys(("dayHigh", "regularMarketDayHigh"), last["high"]),
        **dict.fromkeys(("dayLow", "regularMarketDayLow"), last["low"]),
        **dict.fromkeys(("volume", "regularMarketVolume"), last["volume"]),
        **dict.fromkeys(("previousClose", "regularMarketPreviousClose"), rows[-2:][0]["close"]),
    }
    return {name: value for name, value in sessions.items() if value is not None}


def _merged(bars: list[Row]) -> Row:
    def known(name: str) -> list[float]:
        return [each[name] for each in bars if each[name] is not None]

    splits = [ratio for ratio in known("Stock Splits") if ratio]
    return bars[-1] | {
        "Date": bars[0]["Date"],
        "Open": bars[0]["Open"],
        "High": max(known("High"), default=None),
        "Low": min(known("Low"), default=None),
        "Volume": sum(known("Volume")),
        "Dividends": sum(known("Dividends")),
        "Stock Splits": prod(splits) if splits else 0,
    }
