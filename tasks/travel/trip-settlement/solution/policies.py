import re
from datetime import date

TRAVEL = ("Business travel policy", "Положение о командировках")
EXPENSES = ("Expense policy", "Положение о возмещении расходов")


async def page(desk, title):
    """Its text, without the separators of thousands."""
    body = (await desk.call("teamly", "get_page", title=title))["body"]
    return re.sub(r"(?<=\d)[,\s](?=\d{3}\b)", "", body)


async def trip_limits(desk, first, city, grade):
    """The hotel's limit and the allowance. The present version began with February."""
    text = await page(desk, desk.text(*TRAVEL) + (" (2024)" if first < date(2026, 2, 1) else ""))
    rates = {row[0]: row[1:] for row in re.findall(r"\| (.+) \| (\d+) \| (\d+) \|", text)}
    night, day = map(int, rates.get(city, [*rates.values()][-1]))
    if line := re.search(r".*?(\d+)%.*", text):
        [senior] = re.findall(r"\b\d\b", line[0])
        night += night * int(line[1]) // 100 if grade >= int(senior) else 0
    return night, day


async def ride_limits(desk):
    """For a taxi, for one to an airport, and for an expense without a receipt."""
    text = await page(desk, desk.text(*EXPENSES))
    patterns = (r"taxi \| (\d+)", r"(?:airport|аэропорт)\D+(\d+)", r"(?:over|свыше) (\d+)")
    return [int(re.search(pattern, text)[1]) for pattern in patterns]
