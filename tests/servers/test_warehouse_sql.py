"""What queries answer. One database serves them all, since none of them can write."""

import pytest

TABLES = """
    CREATE TABLE sf_data."SHOP__PUBLIC__ORDERS" (
        "ID" int, "CUSTOMER" text, "AMOUNT" numeric(10, 2), "QUANTITY" int, "DAY" date,
        "PAID_AT" timestamp, "GIFT" boolean
    );
    INSERT INTO sf_data."SHOP__PUBLIC__ORDERS" VALUES
        (1, 'ann', 10.50, 1, '2026-01-31', '2026-01-31 23:30', true),
        (2, 'ann', 20.00, 2, '2026-02-01', '2026-02-02 00:10', false),
        (3, 'bob', 5.25, 4, '2026-02-15', NULL, false),
        (4, 'Вера', 100.00, 8, '2026-03-08', '2026-03-08 15:04:05', true);
    CREATE TABLE sf_data."SHOP__PUBLIC__CUSTOMERS" ("CUSTOMER" varchar(9), "CITY" text);
    INSERT INTO sf_data."SHOP__PUBLIC__CUSTOMERS"
        VALUES ('ann', 'Oslo'), ('bob', 'Rome'), ('cat', 'Oslo');
    CREATE TABLE sf_data."SHOP__LOGS__VISITS" AS
        SELECT timestamptz '2026-02-28 22:00Z' AS "AT", 'today' AS "WORD";
"""


@pytest.fixture(scope="module")
def shop(pool, blueprint):
    with pool.clone(blueprint) as database:
        database.query(TABLES)
        yield database


@pytest.fixture
def warehouse(connect, shop):
    return connect("clickhouse", shop)


@pytest.fixture
def rows(warehouse):
    return lambda query: [list(row.values()) for row in warehouse.read_query(query=query)["rows"]]


AGGREGATES = {
    "count(), count(*), count(PAID_AT), COUNT(DISTINCT CUSTOMER)": [4, 4, 3, 3],
    "uniq(CUSTOMER), countDistinct(CUSTOMER), uniqExact(CUSTOMER, PAID_AT)": [3, 3, 3],
    "countIf(GIFT), sumIf(AMOUNT, GIFT), uniqExactIf(CUSTOMER, ID < 3)": [2, 110.5, 1],
    "sumIf(AMOUNT, ID > 9), sum(if(ID > 9, 1, NULL)), avgIf(ID, ID > 9)": [0, None, None],
    "sum(ID > 1), avg(GIFT), max(ID > 3), sum(AMOUNT * (ID > 2))": [3, 0.5, 1, 105.25],
    "argMax(CUSTOMER, AMOUNT), argMax(ID, PAID_AT), argMin(PAID_AT, AMOUNT)": [
        *("Вера", 4, "2026-01-31 23:30:00")
    ],
    "any(CUSTOMER), anyLast(ID), groupArray(2)(ID), groupArrayIf(ID, 0)": ["ann", 4, [1, 2], []],
    "arraySort(groupUniqArray(QUANTITY % 4))": [[0, 1, 2]],
    "groupConcat('+')(ID), arrayStringConcat(groupArray(ID), '-')": ["1+2+3+4", "1-2-3-4"],
    "quantile(0.75)(QUANTITY), median(QUANTITY), quantiles(0, 0.25)(QUANTITY)": [5, 3, [1, 1.75]],
    "quantileExact(0.5)(QUANTITY), quantileExact(1)(ID), quantileIf(0.5)(ID, ID > 1)": [4, 4, 3],
    "varPop(ID), round(varSamp(ID), 3), round(stddevPop(ID), 3)": [1.25, 1.667, 1.118],
    "round(stddevSamp(ID), 3), corr(ID, 2 * ID), avgWeighted(ID, ID)": [1.291, 1, 3],
    "percentile_cont(0.5) WITHIN GROUP (ORDER BY ID), count(*) FILTER (WHERE GIFT)": [2.5, 2],
    "string_agg(DISTINCT CUSTOMER, ',' ORDER BY CUSTOMER DESC)": ["Вера,bob,ann"],
    "avg(AMOUNT)::numeric(9, 2), CAST(avg(AMOUNT) AS Decimal(9, 2))": [33.94, 33.93],
    "round(avg(AMOUNT)::numeric, 1), extract(epoch FROM min(PAID_AT - DAY))": [33.9, 54245],
}


def test_aggregates(rows, subtests):
    for columns, expected in AGGREGATES.items():
        with subtests.test(columns):
            assert rows(f"SELECT {columns} FROM orders") == [expected]


# Of order 4: 100.00 from Вера, on Sunday 2026-03-08, paid at 15:04:05.
EXPRESSIONS = {
    "if(GIFT, 'a', 'b'), if(ID % 2, 1, 0), ID > 9 ? 'x' : 'y'": ["a", 0, "y"],
    "multiIf(ID = 1, 1, ID = 4, 2.5, 0), CASE ID WHEN 1 THEN 'a' END": [2.5, None],
    "ifNull(nullIf(ID, 4), -1), greatest(ID, 9, NULL), toString(ID > 1)": [-1, 9, "1"],
    "7 / 2, intDiv(-7, 2), modulo(-7, 2), 7.5 % 2, 2000000000 * ID": [3.5, -3, -1, 1.5, 8 * 10**9],
    "1 / 0, -1 / 0, 0 / 0, nan, 0 / 0 > 1": ["Infinity", "-Infinity", None, "NaN", None],
    "round(2.5), round(-1 / 8, 2), round(sqrt(2), 2), round(25, -1)": [3, -0.13, 1.41, 30],
    "roundBankers(2.5), floor(-1.25, 1), ceil(ID / 3), floor(1 / 3 * 3)": [2, -1.3, 2, 1],
    "toInt32(-2.7), 2.7::Int64, CAST('5', 'UInt8'), toDecimal64(1.239, 2)": [-2, 2, 5, 1.23],
    "toFloat64('1.5'), toInt32OrZero('x'), toFloat64OrNull('x')": [1.5, 0, None],
    "toString(AMOUNT), toString(ID / 8), toString(PAID_AT)": ["100", "0.5", "2026-03-08 15:04:05"],
    "toDate(PAID_AT), toDateTime(DAY)": ["2026-03-08", "2026-03-08 00:00:00"],
    "toYear(DAY), toQuarter(DAY), toMonth(DAY), toDayOfMonth(DAY)": [2026, 1, 3, 8],
    "toDayOfWeek(DAY), toDayOfWeek(DAY, 2), toHour(PAID_AT), toISOWeek(DAY)": [7, 0, 15, 10],
    "toWeek(DAY), toWeek(DAY - 1), dateName('weekday', DAY)": [10, 9, "Sunday"],
    "toYYYYMM(DAY), toYYYYMMDD(PAID_AT), EXTRACT(month FROM DAY)": [202603, 20260308, 3],
    "toStartOfWeek(DAY), toStartOfWeek(DAY, 1)": ["2026-03-08", "2026-03-02"],
    "toMonday(PAID_AT), toLastDayOfMonth(DAY)": ["2026-03-02", "2026-03-31"],
    "toStartOfMonth(PAID_AT), toStartOfQuarter(DAY)": ["2026-03-01", "2026-01-01"],
    "toStartOfYear(DAY), toStartOfHour(PAID_AT)": ["2026-01-01", "2026-03-08 15:00:00"],
    "date_trunc('month', PAID_AT), toStartOfDay(DAY)": ["2026-03-01", "2026-03-08 00:00:00"],
    "dateDiff('day', '2026-03-07 23:59:00', DAY), dateDiff(month, DAY - 8, DAY)": [1, 1],
    "date_diff('week', DAY, DAY + 1), dateDiff('year', DAY, toDate('2025-12-31'))": [1, -1],
    "age('day', '2026-03-07 23:59:00', DAY), age('month', DAY - 8, DAY)": [0, 0],
    "dateAdd(day, 1, DAY), subtractDays(DAY, ID)": ["2026-03-09", "2026-03-04"],
    "addMonths(toDate('2026-01-31'), 1), addHours(DAY, 1)": ["2026-02-28", "2026-03-08 01:00:00"],
    "DAY - INTERVAL 1 WEEK, DAY + INTERVAL ID QUARTER": ["2026-03-01", "2027-03-08"],
    "DAY + INTERVAL '2 days', PAID_AT + 55": ["2026-03-10", "2026-03-08 15:05:00"],
    "DAY - toDate('2026-03-01'), PAID_AT - toDateTime(DAY)": [7, 54245],
    "PAID_AT - DAY > INTERVAL 15 HOUR, EXTRACT(hour FROM PAID_AT - DAY)": [1, 15],
    "DAY BETWEEN '2026-03-01' AND '2026-03-08', DAY < '2026-03-08 00:00:01'": [1, 1],
    "formatDateTime(PAID_AT, '%F %H:%i, %M \"Q%Q\" %%')": ['2026-03-08 15:04, March "Q1" %'],
    "to_char(DAY, 'YYYY-MM'), toDateTime(0)": ["2026-03", "1970-01-01 03:00:00"],
    "concat(CUSTOMER, '-', ID), concat('a', NULL), 'a' || ID": ["Вера-4", None, "a4"],
    "lower('ВA'), lowerUTF8(lower('ВA')), length(CUSTOMER), lengthUTF8(CUSTOMER)": [
        *("Вa", "вa", 8, 4)
    ],
    "position(CUSTOMER, 'р'), positionUTF8(CUSTOMER, 'р'), position('b' IN 'ab')": [5, 3, 2],
    "substring('hello', -3, 2), substring('hello', 2, -1), leftUTF8(CUSTOMER, 1)": [
        *("ll", "ell", "В")
    ],
    "startsWith(CUSTOMER, 'В'), CUSTOMER LIKE 'в%', CUSTOMER NOT ILIKE 'в%'": [1, 0, 0],
    r"match('a b', 'a\\b'), 'ab' ~ '^b', extract('a12', '\d+'), empty('')": [1, 0, "12", 1],
    r"replaceAll('aa', 'a', 'b'), replaceRegexpAll('ab', '(b)', '<\\0\\1>')": ["bb", "a<bb>"],
    "splitByChar(',', 'a,b'), splitByChar(',', 'a,b')[-1], ['a'][2]": [["a", "b"], "b", ""],
    r"'shop.public.orders', 'it''s \\ %s {0}; --'": ["shop.public.orders", r"it's \ %s {0}; --"],
    "ID NOT IN (1, NULL), ID IN [4], (ID, GIFT) IN ((4, 1), (5, 0)), has([1], ID)": [1, 1, 1, 0],
    "DAY NOT IN (SELECT PAID_AT FROM orders), ID >= ALL (SELECT ID FROM orders)": [1, 1],
}


def test_expressions(rows, subtests):
    for columns, expected in EXPRESSIONS.items():
        with subtests.test(columns):
            assert rows(f"SELECT {columns} FROM orders WHERE ID = 4") == [expected]


QUERIES = {
    "SELECT sum(AMOUNT) AS total, total * 2 FROM orders GROUP BY CUSTOMER HAVING total > 99": [
        [100, 200]
    ],
    "SELECT toYYYYMM(DAY) m, count() FROM orders WHERE m = 202602 GROUP BY m": [[202602, 2]],
    "SELECT ID + 1 AS ID, ID * 2 FROM orders WHERE ID > 4": [[5, 10]],
    "SELECT ID + 1 AS id FROM orders WHERE ID = 4": [[5]],
    "SELECT sum(ID) AS ID, avg(ID) FROM orders WHERE ID > 2": [[7, 3.5]],
    "SELECT sum(ID) AS id FROM orders GROUP BY CUSTOMER HAVING ID > 3 ORDER BY ID": [[4]],
    "WITH 3 AS k, (SELECT max(ID) FROM orders) AS top, big AS (SELECT ID FROM orders WHERE ID > k)"
    " SELECT id * k, top FROM BIG": [[12, 4]],
    "WITH RECURSIVE r AS (SELECT 1 n UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT * FROM r": [
        *([1], [2], [3])
    ],
    "SELECT sum(ID) OVER w, lag(ID) OVER w, avg(ID) OVER (ORDER BY ID ROWS 1 PRECEDING) FROM orders"
    " WHERE ID < 4 WINDOW w AS (PARTITION BY CUSTOMER ORDER BY ID) ORDER BY ID": [
        *([1, None, 1], [3, 1, 1.5], [3, None, 2.5])
    ],
    "SELECT sum(ID) s, s / sum(s) OVER () FROM orders GROUP BY GIFT": [[5, 0.5], [5, 0.5]],
    "SELECT ID FROM orders QUALIFY rank() OVER (ORDER BY AMOUNT DESC) = 2": [[2]],
    "SELECT ID FROM orders ORDER BY ID DESC LIMIT 1 BY CUSTOMER": [[4], [3], [2]],
    "SELECT ID FROM orders ORDER BY ID DESC LIMIT 1 BY CUSTOMER LIMIT 1, 1": [[3]],
    "SELECT ID FROM orders ORDER BY ID DESC LIMIT 1, 1 BY CUSTOMER": [[1]],
    "SELECT ID FROM orders ORDER BY PAID_AT DESC LIMIT 2, 5": [[1], [3]],
    "SELECT ID FROM orders ORDER BY 1 OFFSET 1 ROWS FETCH FIRST 1 ROWS ONLY": [[2]],
    "SELECT DISTINCT GIFT FROM orders ORDER BY gift": [[False], [True]],
    "SELECT DISTINCT ON (GIFT) ID FROM orders ORDER BY ID DESC": [[4], [3]],
    "SELECT 2 a, NULL UNION ALL SELECT 1.5, today() ORDER BY a": [[1.5, "2026-03-10"], [2, None]],
    "SELECT 1 a UNION SELECT 1 UNION SELECT 2 ORDER BY a DESC LIMIT 5": [[2], [1]],
    "SELECT ID FROM orders ORDER BY ID LIMIT 1 UNION ALL"
    " SELECT ID FROM orders ORDER BY ID DESC LIMIT 1": [[1], [4]],
    "SELECT CUSTOMER FROM orders EXCEPT SELECT CUSTOMER FROM customers": [["Вера"]],
    "SELECT CUSTOMER, c.city FROM orders o LEFT JOIN customers c ON o.customer = C.CUSTOMER"
    " WHERE ID > 2 ORDER BY ID": [["bob", "Rome"], ["Вера", None]],
    "SELECT * EXCEPT (CITY) FROM (SELECT CUSTOMER, ID FROM orders) FULL JOIN customers"
    " USING CUSTOMER WHERE ID IS NULL": [["cat", None]],
    "SELECT CITY FROM customers c WHERE NOT EXISTS"
    " (SELECT 1 FROM orders WHERE orders.CUSTOMER = c.CUSTOMER)": [["Oslo"]],
    "SELECT ID > (SELECT avg(ID) FROM orders) AS late, count() FROM orders GROUP BY late"
    " ORDER BY late": [[0, 2], [1, 2]],
    "SELECT 7, GIFT, count() FROM orders GROUP BY ALL ORDER BY ALL": [[7, False, 2], [7, True, 2]],
    "SELECT GIFT, count() FROM orders GROUP BY 1 WITH ROLLUP ORDER BY 1": [
        *([False, 2], [True, 2], [None, 4])
    ],
    "SELECT groupArray(ID), any(ID), uniq(AMOUNT) FROM (SELECT * FROM orders ORDER BY ID DESC)": [
        [[4, 3, 2, 1], 4, 4]
    ],
    "SELECT arrayJoin([1, 2]) x, count() FROM orders GROUP BY x ORDER BY x": [[1, 4], [2, 4]],
    "SELECT sum(x * number) FROM numbers(2, 2) ARRAY JOIN [1, 10] AS x": [[55]],
    "SELECT y, sum(g) FROM (VALUES (1, 'a')) v(x, y), generate_series(1, 3) g GROUP BY y": [
        ["a", 6]
    ],
    "/* a; b */ SELECT ID FROM orders FINAL PREWHERE ID < 2 WHERE GIFT"
    " SETTINGS max_threads = 1 FORMAT JSON; -- the end": [[1]],
    "SELECT `AT`, toMonth(`AT`) FROM visits": [["2026-03-01 01:00:00", 3]],
}


def test_queries(rows, subtests):
    for query, expected in QUERIES.items():
        with subtests.test(query):
            assert rows(query) == expected


def test_the_present_is_the_worlds(rows):
    moments = (
        "now(), now64(3), CURRENT_TIMESTAMP, LOCALTIMESTAMP, clock_timestamp(), 'now'::timestamp,"
        " statement_timestamp(), transaction_timestamp(), now('Europe/Moscow')"
    )
    assert rows(f"SELECT {moments}") == [["2026-03-10 09:00:00"] * 9]
    days = (
        "today(), CURRENT_DATE, yesterday() + 1, 'now'::date, DATE 'Today', toDate(WORD),"
        " toDate('tomorrow') - 1, CAST(['today'] AS Array(Date))[1], least(today() + 9, 'today')"
    )
    assert rows(f"SELECT {days} FROM visits") == [["2026-03-10"] * 9]
    assert rows("SELECT age(DATE '2026-03-01'), CURRENT_TIME") == [["9 days", "09:00:00"]]


def test_random_numbers_repeat(rows):
    first = rows("SELECT rand(), random() FROM numbers(3)")
    assert len({row[0] for row in first}) == 3
    assert rows("SELECT rand(), random() FROM numbers(3)") == first


REFUSALS = {
    "SELECT price FROM orders o": "o (SHOP.PUBLIC.ORDERS) has ID, CUSTOMER, AMOUNT",
    "SELECT 1 FROM ordres": "SHOP.PUBLIC.ORDERS",
    "SELECT CITY FROM orders, customers a, customers b": "a.CITY or b.CITY",
    "SELECT toYeer(DAY) FROM orders": "closest are: toYear",
    "SELECT ID, count() FROM orders": "Add the column to GROUP BY",
    "SELECT 1 FROM orders WHERE count() > 1": "HAVING",
    "SELECT AMOUNT / 0 FROM orders": "nullIf",
    "SELECT substring(CUSTOMER, 1, 1) FROM orders": "substringUTF8",
    "SELECT sum(CUSTOMER) FROM orders": "A number is needed",
    "SELECT ID = DAY FROM orders": "Date and Int64 have no common type",
    "SELECT toHour(PAID_AT, 'UTC') FROM orders": "All times are in Europe/Moscow",
    "SELECT EXTRACT(day FROM DAY - DAY) FROM orders": "already a number of days",
    "SELECT formatDateTime(now(), '%q')": "has no %q",
    "SELECT quantile(90)(ID) FROM orders": "from 0 to 1",
    "SELECT mode() WITHIN GROUP () FROM orders": "takes one key",
    "SELECT median(ID) OVER () FROM orders": "subquery with GROUP BY",
    "SELECT leadInFrame(ID) OVER (ORDER BY ID) FROM orders": "UNBOUNDED FOLLOWING",
    "SELECT 1 UNION ALL SELECT 2 LIMIT 1": "ambiguous",
    "SELECT 1 FROM orders ANY JOIN customers USING CUSTOMER": "no ANY JOIN",
    "SELECT count() FROM orders GROUP BY ID WITH TOTALS": "TOTALS",
    "SELECT ID FROM orders ORDER BY ID WITH FILL": "WITH_FILL",
    "SELECT ID FROM orders SAMPLE 0.1": "SAMPLE",
    "SELECT (1, 2)": "separate columns",
    r"SELECT 'a\0'": "zero bytes",
    "SELECT 'open": "quotes",
    "SELECT 1 +": "Syntax error",
    " ; ": "exactly one statement",
}


def test_a_refusal_says_what_to_do_and_spoils_nothing(warehouse, rows, subtests):
    for query, expected in REFUSALS.items():
        with subtests.test(query):
            assert expected in warehouse.refuses("read_query", query=query)
            assert rows("SELECT 1") == [[1]]


DOUBLING = ", ".join(f"a{n} + a{n} AS a{n + 1}" for n in range(60))
TOO_MUCH = {
    "long": (f"SELECT '{'x' * 100_000}'", "100,000 characters"),
    "brackets": (f"SELECT {'(' * 25}1{')' * 25}", "24 deep"),
    "operators": (f"SELECT {'NOT ' * 5000}1", "too complex"),
    "backtracking": (f"SELECT {'Date(' * 22}1{')' * 22}", "too complex"),
    "aliases": (f"SELECT a60 FROM (SELECT 1 AS a0, {DOUBLING})", "too complex"),
    "divisions": (f"SELECT ID{' / ID' * 60} FROM orders", "too complex"),
}


def test_limits_of_size_and_nesting(warehouse, subtests):
    for name, (query, message) in TOO_MUCH.items():
        with subtests.test(name):
            assert message in warehouse.refuses("read_query", query=query)
