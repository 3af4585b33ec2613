from datetime import datetime, time, timedelta
from math import ceil

from pytest_cowork import Event, Reply, Sheet

CHEAPEST = """
    SELECT "contractSymbol" AS contract, ask, expiration_date AS expiry
    FROM moex.options, jsonb_to_recordset(data)
         put ("contractSymbol" text, strike numeric, ask numeric, "openInterest" int)
    WHERE symbol = %s AND option_type = 'puts' AND expiration_date >= %s AND strike >= %s
      AND "openInterest" >= %s ORDER BY expiration_date, ask LIMIT 1
"""


def expect(scene):
    text, rows, expiring, unhedged = scene.text, [], {}, []
    for ticker, shares, until, floor in scene.values["holdings"]:
        found = scene.query(CHEAPEST, [ticker, until, floor, scene.values["interest"]])
        if not found:
            unhedged.append(ticker)
            continue
        [put], count = found, ceil(shares / 100)
        order = {"Contract": put["contract"], "Contracts": count}
        rows.append({"Ticker": ticker, **order, "Cost": round(100 * count * put["ask"], 2)})
        expiring.setdefault(put["expiry"] - timedelta(days=1), []).append(ticker)
    reminders = [
        Event(
            summary=text("Puts expire tomorrow", "Завтра истекают путы"),
            start=datetime.combine(eve, time(9), scene.now.tzinfo),
            end=datetime.combine(eve, time(9, 15), scene.now.tzinfo),
            attendees=[],
            states={text("Tickers", "Тикеры"): tickers},
        )
        for eve, tickers in expiring.items()
    ]
    answer = {
        text("Total cost", "Общая стоимость"): sum(row["Cost"] for row in rows),
        text("Not hedged", "Без защиты"): unhedged,
    }
    return [Sheet("Hedges.xlsx", "Puts", rows, key="Ticker"), *reminders, Reply(states=answer)]
