from datetime import date, timedelta

APRIL, JUNE = date(2026, 4, 15), date(2026, 6, 17)
# Puts near the money, each with the greatest open interest at a higher strike.
PUTS = """
    SELECT * FROM (
        SELECT symbol, expiration_date AS expiry, strike, "openInterest" AS interest,
               row_number() OVER chain AS place,
               max("openInterest") OVER (chain ROWS BETWEEN 1 FOLLOWING AND 8 FOLLOWING) AS above
        FROM moex.options, jsonb_to_recordset(data) put (strike int, "openInterest" int)
        WHERE option_type = 'puts'
        WINDOW chain AS (PARTITION BY symbol, expiration_date ORDER BY strike)) puts
    WHERE place BETWEEN 2 AND 5 ORDER BY 1, 2, 3
"""
WITHOUT_OPTIONS = """
    SELECT symbol, (0.9 * close)::int AS strike FROM moex.stock_prices
    WHERE date = '2026-03-06' AND close BETWEEN 200 AND 1000
      AND symbol NOT IN (SELECT symbol FROM moex.options) ORDER BY 1
"""
SET_INTEREST = """
    UPDATE moex.options
    SET data = jsonb_set(data, ARRAY[(%(place)s - 1)::text, 'openInterest'], to_jsonb(%(least)s))
    WHERE symbol = %(symbol)s AND expiration_date = %(expiry)s AND option_type = 'puts'
"""


def prepare(scene):
    random, puts, holdings = scene.random, scene.query(PUTS), {}

    def draw(expiry, suits):
        free = (put for put in puts if put["expiry"] == expiry and put["symbol"] not in holdings)
        return random.choice([put for put in free if suits(put)])

    def hold(put, until, *, below=0, odd=0):
        shares = 100 * (random.randint(2, 9) * 10_000 // put["strike"]) + odd
        holdings[put["symbol"]] = [put["symbol"], shares, until, put["strike"] - below]

    def days(least, most):
        return timedelta(days=random.randint(least, most))

    # This one meets every condition exactly, once its open interest is a round number.
    exact = draw(APRIL, lambda put: 600 < put["interest"] < 1000)
    least = exact["interest"] // 50 * 50
    scene.query(SET_INTEREST, exact | {"least": least})
    hold(exact, APRIL)
    # The cheapest put that is high enough is too thinly traded.
    for expiry in (JUNE, APRIL):
        thin = draw(expiry, lambda put: put["interest"] < least <= put["above"])
        hold(thin, expiry - days(2, 20), below=5, odd=random.randint(10, 45))
    # Held for a day beyond an expiry.
    liquid = draw(JUNE, lambda put: put["interest"] >= least)
    hold(liquid, APRIL + timedelta(days=1), below=15, odd=random.randint(55, 90))
    # These cannot be hedged: one is held beyond the last expiry, and one has no options.
    hold(draw(JUNE, lambda put: True), JUNE + days(12, 70))
    hold(random.choice(scene.query(WITHOUT_OPTIONS)), APRIL + days(5, 40))

    rows = sorted(holdings.values())
    header = ["Ticker", "Shares", "Hold until", "Floor"]
    scene.add_spreadsheet("Treasury holdings", {"Holdings": [header, *rows]})
    scene.values.update(interest=least, holdings=rows)
