CREATE SCHEMA moex;

CREATE TABLE moex.stock_info (symbol text PRIMARY KEY, data jsonb);

-- Prices, volumes and dividends are restated for later splits.
CREATE TABLE moex.stock_prices (
    symbol text,
    date date,
    open numeric,
    high numeric,
    low numeric,
    close numeric,
    volume bigint,
    dividends numeric DEFAULT 0,
    stock_splits numeric DEFAULT 0,
    -- The close, lowered for later dividends. Null if there is nothing to adjust for.
    adj_close numeric,
    PRIMARY KEY (symbol, date)
);

CREATE TABLE moex.financial_statements (
    symbol text,
    period_end date,
    stmt_type text,
    freq text,
    data jsonb,
    PRIMARY KEY (symbol, period_end, stmt_type, freq)
);

CREATE TABLE moex.news (id serial PRIMARY KEY, symbol text, data jsonb);
CREATE TABLE moex.holders (symbol text, holder_type text, data jsonb);
CREATE TABLE moex.options (symbol text, expiration_date date, option_type text, data jsonb);
CREATE TABLE moex.recommendations (symbol text, rec_type text, data jsonb);

-- The same exchange, as yahoo-finance reads it.
CREATE SCHEMA yf;
CREATE VIEW yf.stock_info AS TABLE moex.stock_info;
CREATE VIEW yf.stock_prices AS TABLE moex.stock_prices;
CREATE VIEW yf.financial_statements AS TABLE moex.financial_statements;
CREATE VIEW yf.news AS TABLE moex.news;
CREATE VIEW yf.holders AS TABLE moex.holders;
CREATE VIEW yf.options AS TABLE moex.options;
CREATE VIEW yf.recommendations AS TABLE moex.recommendations;
