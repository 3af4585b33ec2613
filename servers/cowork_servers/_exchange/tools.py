"""The tools of a market data server."""

import calendar
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any

from pydantic import Field

from cowork_db import Row
from cowork_servers._exchange import prices
from cowork_servers._kit import (
    Context,
    Effect,
    Product,
    Table,
    ToolError,
    choose,
    equal,
    not_found,
    page_of,
)

BARS_A_PAGE = 1000
STORIES_A_PAGE = 50

_STATEMENTS = {
    f"{prefix}{kind}": (kind, frequency)
    for kind in ("income_stmt", "balance_sheet", "cashflow")
    for prefix, frequency in (("", "annual"), ("quarterly_", "quarterly"))
}
_HOLDERS = (
    *("major_holders", "institutional_holders", "mutualfund_holders"),
    *("insider_transactions", "insider_purchases", "insider_roster_holders"),
)
_Day = Annotated[date, Field(description="YYYY-MM-DD")]


@dataclass(frozen=True)
class _Tools:
    schema: str

    def get_historical_stock_prices(
        self,
        context: Context,
        ticker: str,
        period: str = "1mo",
        interval: str = "1d",
        start_date: _Day | None = None,
        end_date: _Day | None = None,
        auto_adjust: bool = True,
        page: int = 1,
    ) -> dict[str, Any]:
        """Get a ticker's prices, oldest first, 1000 to a page.

        Both dates are included. Without `start_date`, `period` counts back from the last session up
        to `end_date`: 1d, 5d, 1mo (30 days), 3mo, 6mo, 1y, 2y, 5y, 10y, ytd or max. `interval` is
        1d, 5d, 1wk, 1mo or 3mo. Prices are always restated for later splits. `auto_adjust` also
        lowers them for later dividends: set it to false for the quoted prices and an Adj Close.
        """
        if start_date and end_date and end_date < start_date:
            raise ToolError("end_date must not be before start_date.")
        symbol, rows = self._sessions(context, ticker)
        first, last = start_date or date.min, end_date or date.max
        rows = [row for row in rows if first <= row["date"] <= last]
        recent = prices.within(period, rows)
        daily = [prices.bar(row, adjust=auto_adjust) for row in (rows if start_date else recent)]
        bars = prices.resampled(interval, daily)
        return {"ticker": symbol, **page_of("prices", bars, page, BARS_A_PAGE, BARS_A_PAGE)}

    def get_stock_price_by_date(
        self,
        context: Context,
        ticker: str,
        date: _Day,
        find_nearest: bool = True,
        auto_adjust: bool = True,
    ) -> dict[str, Any]:
        """Get a ticker's prices for one day.

        For a day without trading, `find_nearest` takes the closest session within 7 days, before or
        after; `Date` says which. Prices are always restated for later splits. `auto_adjust` also
        lowers them for later dividends: set it to false for the quoted prices and an Adj Close.
        """
        symbol, rows = self._sessions(context, ticker)
        row = prices.nearest(rows, date, exact=not find_nearest)
        return {"ticker": symbol, "requested_date": date, **prices.bar(row, adjust=auto_adjust)}

    def get_stock_info(self, context: Context, ticker: str) -> dict[str, Any]:
        """Get a ticker's profile, key figures and latest quote."""
        symbol, rows = self._sessions(context, ticker)
        stored = self._data(context, "stock_info", symbol) or {}
        return {"symbol": symbol, **stored, **prices.quote(rows)}

    def news(self, context: Context, ticker: str, page: int = 1) -> dict[str, Any]:
        """Get the news stories about a ticker, newest first, 50 to a page."""
        symbol = self._symbol(context, ticker)
        rows = self._rows(context, "news", "id", symbol=symbol)
        items = [row["data"].get("content", row["data"]) for row in rows if row["data"]]
        stories = [_story(item) for item in items if item.get("contentType", "STORY") == "STORY"]
        stories.sort(key=lambda story: str(story.get("pubDate", "")), reverse=True)
        return {"ticker": symbol, **page_of("news", stories, page, STORIES_A_PAGE, STORIES_A_PAGE)}

    def get_stock_actions(self, context: Context, ticker: str) -> dict[str, Any]:
        """List a ticker's dividends, by ex-dividend date, and its splits, oldest first.

        Dividends are per share, restated for later splits. A split of 10 turns one share into ten.
        """
        symbol, rows = self._sessions(context, ticker)
        eventful = (row for row in rows if row["dividends"] or row["stock_splits"])
        actions = [{"Date": row["date"], **prices.actions(row)} for row in eventful]
        return {"ticker": symbol, "actions": actions}

    def get_financial_statement(
        self, context: Context, ticker: str, financial_type: str
    ) -> dict[str, Any]:
        """Get a company's statements, newest first. `date` is the last day of the period.

        `financial_type` is income_stmt, balance_sheet or cashflow for years, or one of these after
        `quarterly_`, such as quarterly_cashflow.
        """
        kind, frequency = _STATEMENTS[choose("financial_type", financial_type, _STATEMENTS)]
        symbol = self._symbol(context, ticker)
        rows = self._rows(
            context, "financial_statements", "period_end", symbol, stmt_type=kind, freq=frequency
        )
        statements = [{"date": row["period_end"], **(row["data"] or {})} for row in rows[::-1]]
        return {"ticker": symbol, "statements": statements}

    def get_holder_info(self, context: Context, ticker: str, holder_type: str) -> dict[str, Any]:
        """Get who holds a company's shares.

        `holder_type` is major_holders, institutional_holders, mutualfund_holders,
        insider_transactions, insider_purchases or insider_roster_holders.
        """
        kind, symbol = choose("holder_type", holder_type, _HOLDERS), self._symbol(context, ticker)
        holders = self._data(context, "holders", symbol, holder_type=kind)
        return {"ticker": symbol, kind: holders or []}

    def get_option_expiration_dates(self, context: Context, ticker: str) -> dict[str, Any]:
        """List the dates on which a ticker's options expire."""
        symbol = self._symbol(context, ticker)
        return {"ticker": symbol, "expiration_dates": self._expirations(context, symbol)}

    def get_option_chain(
        self, context: Context, ticker: str, expiration_date: _Day, option_type: str
    ) -> dict[str, Any]:
        """Get the options that expire on a date. `option_type` is calls or puts."""
        kind = choose("option_type", option_type, ("calls", "puts"))
        symbol = self._symbol(context, ticker)
        day = choose("expiration date", str(expiration_date), self._expirations(context, symbol))
        chain = self._data(context, "options", symbol, expiration_date=day, option_type=kind)
        return {"ticker": symbol, "expiration_date": day, kind: chain or []}

    def get_recommendations(
        self,
        context: Context,
        ticker: str,
        recommendation_type: str,
        months_back: Annotated[int, Field(ge=1, le=1200)] = 12,
    ) -> dict[str, Any]:
        """Get analysts' views over the last `months_back` months, newest first.

        `recommendation_type` is recommendations, for the count of each rating by month (0m is this
        month), or upgrades_downgrades, for each firm's dated ratings.
        """
        kinds = ("recommendations", "upgrades_downgrades")
        kind = choose("recommendation_type", recommendation_type, kinds)
        symbol = self._symbol(context, ticker)
        views = self._data(context, "recommendations", symbol, rec_type=kind) or []
        if kind == "recommendations":
            return {"ticker": symbol, kind: views[:months_back]}
        since = str(_months_before(context.now.date(), months_back))
        recent = [view for view in views if str(view.get("GradeDate", since)) >= since]
        recent.sort(key=lambda view: str(view.get("GradeDate", "")), reverse=True)
        return {"ticker": symbol, kind: recent}

    def _symbol(self, context: Context, ticker: str) -> str:
        """A ticker may be in any letter case, lack `.ME`, and have prices but no profile."""
        wanted = ticker.strip().upper()
        profiles = Table(f"{self.schema}.stock_info", "ticker", "symbol").select(context)
        names = {row["symbol"]: (row["data"] or {}).get("shortName") for row in profiles}
        for symbol in (wanted, f"{wanted}.ME"):
            if symbol in names:
                return symbol
        if self._rows(context, "stock_prices", "date", wanted):
            return wanted
        known = (f"{symbol} ({name})" if name else symbol for symbol, name in names.items())
        raise not_found("ticker", ticker, known)

    def _rows(
        self, context: Context, table: str, order: str, symbol: str, **columns: str
    ) -> list[Row]:
        filters = [equal(name, value) for name, value in {"symbol": symbol, **columns}.items()]
        return Table(f"{self.schema}.{table}", table, order).select(context, *filters)[:]

    def _data(self, context: Context, table: str, symbol: str, **columns: str) -> Any:
        """The JSON of the one row with these values, or None."""
        rows = self._rows(context, table, "symbol", symbol, **columns)
        return rows[0]["data"] if rows else None

    def _sessions(self, context: Context, ticker: str) -> tuple[str, list[Row]]:
        symbol = self._symbol(context, ticker)
        return symbol, self._rows(context, "stock_prices", "date", symbol)

    def _expirations(self, context: Context, symbol: str) -> list[str]:
        rows = self._rows(context, "options", "expiration_date", symbol)
        return list(dict.fromkeys(str(row["expiration_date"]) for row in rows))


def product(name: str, *, schema: str, news_tool: str) -> Product:
    served, tools = Product(name, database=True), _Tools(schema)
    declare = served.tool(Effect.READS)
    declare(tools.get_historical_stock_prices)
    declare(tools.get_stock_price_by_date)
    declare(tools.get_stock_info)
    served.tool(Effect.READS, news_tool)(tools.news)
    declare(tools.get_stock_actions)
    declare(tools.get_financial_statement)
    declare(tools.get_holder_info)
    declare(tools.get_option_expiration_dates)
    declare(tools.get_option_chain)
    declare(tools.get_recommendations)
    return served


def _story(item: Row) -> Row:
    fields = {
        **{name: item.get(name) for name in ("title", "pubDate", "summary", "description")},
        "provider": (item.get("provider") or {}).get("displayName"),
        "url": (item.get("canonicalUrl") or {}).get("url"),
    }
    return {name: value for name, value in fields.items() if value}


def _months_before(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
