"""The `moex-finance` and `yahoo-finance` servers: market data, to read only."""

from cowork_servers._exchange.tools import product

moex_finance = product("moex-finance", schema="moex", news_tool="get_moex_finance_news")
yahoo_finance = product("yahoo-finance", schema="yf", news_tool="get_yahoo_finance_news")
